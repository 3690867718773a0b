/** Variables, their block scopes, and the record of what a statement does to them. */

import type { Declarator } from "./nodes.ts";

export interface Variable {
  id: number;
  name: string;
  /** A name that the function does not declare is taken as a global, or in a method as a member. */
  storage: "parameter" | "local" | "global";
  pointer: boolean;
  array: boolean;
  reference: boolean;
  /** Whether anything read so far gives it a value. */
  assigned: boolean;
  /** The undeclared name that it was last given: for a function pointer, its target. */
  copyOf: string | undefined;
  /** For the features: whether the text itself reads it, and sets it in a way that outlasts the call. */
  isRead: boolean;
  isSet: boolean;
}

/**
 * - read: uses the variable, and whatever it points to.
 * - declare: introduces it with no value.
 * - define: replaces its value.
 * - mayDefine: replaces its value on some runs only.
 * - update: changes a part of it, or lets a callee change it.
 * - store: uses it as a pointer, and changes what it points to.
 */
export type AccessMode = "read" | "declare" | "define" | "mayDefine" | "update" | "store";

export interface Access {
  mode: AccessMode;
  variable: Variable;
  /** The first member on the path from the variable: `a` in `p->a.b`. */
  member: string | undefined;
  /** For a definition: the pointers that the new value may be a copy of. */
  sources: PointerSource[] | undefined;
}

export interface PointerSource {
  read: Access;
  /** The value is the variable's address, not its content. */
  address: boolean;
}

/** A path from a variable, such as `p->items[i].size`. */
export interface Place {
  variable: Variable | undefined;
  /** The path leaves the variable by `*`, `[]` or `->` before it names a member. */
  indirect: boolean;
  /** The whole path stands under `&`. */
  address: boolean;
  member: string | undefined;
  /** The members named since the last `*`, `[]` or `->`. A write to the place sets these, and reads the earlier ones. */
  tail: string[];
  /** The path is the variable's name alone. */
  bare: boolean;
}

export interface Call {
  /** As written, with any qualifier. A constructor or destructor is `Type::Type` or `Type::~Type`. */
  name: string;
  /** Called on an object, or through one of its members. */
  method: boolean;
  operands: Place[];
  /** The token that names the callee, or the `new` or `delete`. */
  token: number;
}

/** A pointer or an array that a statement declares. */
export interface Declared {
  variable: Variable;
  token: number;
}

/** What one statement does, in order of execution. */
export interface Effects {
  accesses: Access[];
  calls: Call[];
  declared: Declared[];
}

export function noEffects(): Effects {
  return { accesses: [], calls: [], declared: [] };
}

export class Scopes {
  readonly variables: Variable[] = [];
  private readonly visible = new Map<string, Variable | undefined>();
  private readonly globals = new Map<string, Variable>();
  private readonly shadowed: [string, Variable | undefined][] = [];

  /** Opens a block, and gives what `close` needs to end it. */
  open(): number {
    return this.shadowed.length;
  }

  close(opened: number): void {
    while (this.shadowed.length > opened) {
      const [name, outer] = this.shadowed.pop() as [string, Variable | undefined];
      this.visible.set(name, outer);
    }
  }

  bind(name: string, variable: Variable): Variable {
    this.shadowed.push([name, this.visible.get(name)]);
    this.visible.set(name, variable);
    return variable;
  }

  create(name: string, storage: Variable["storage"], shape?: Declarator): Variable {
    const { pointer = false, array = false, reference = false } = shape ?? {};
    const variable: Variable = {
      id: this.variables.length,
      name,
      storage,
      pointer,
      array,
      reference,
      assigned: false,
      copyOf: undefined,
      isRead: false,
      isSet: false,
    };
    this.variables.push(variable);
    return variable;
  }

  local(name: string): Variable | undefined {
    return this.visible.get(name);
  }

  global(name: string): Variable {
    let variable = this.globals.get(name);
    if (!variable) {
      variable = this.create(name, "global");
      this.globals.set(name, variable);
    }
    return variable;
  }

  resolve(name: string): Variable {
    return this.local(name) ?? this.global(name);
  }
}
