/**
 * The part of the DOM that the page's script uses. TypeScript's own DOM library would declare globals such as `name`
 * and `length` for all the Node code too, where they would hide mistakes.
 */

export interface PageEvent {
  clientX: number;
  clientY: number;
  key: string;
}

type Listen = (type: "click" | "keydown", listener: (event: PageEvent) => unknown) => void;

export interface PageElement {
  hidden: boolean;
  textContent: string;
  scrollTop: number;
  readonly offsetTop: number;
  readonly clientWidth: number;
  readonly clientHeight: number;
  readonly dataset: Record<string, string>;
  readonly classList: Record<"add" | "remove", (name: string) => void> & { toggle(name: string, on: boolean): void };
  addEventListener: Listen;
  click(): void;
  closest(selector: string): PageElement;
  getBoundingClientRect(): Record<"x" | "y" | "width" | "height", number>;
  querySelectorAll(selector: string): ArrayLike<PageElement> & Iterable<PageElement>;
  replaceChildren(...children: PageElement[]): void;
  setAttribute(name: string, value: string): void;
}

export interface Browser {
  document: PageElement & { documentElement: PageElement; createElement(tag: string): PageElement };
  XMLSerializer: new () => { serializeToString(element: PageElement): string };
  addEventListener: Listen;
}
