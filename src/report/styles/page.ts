/** The report's text, header and first screen. */

export const pageStyle = /* css */ `
:root {
  --ink: #1c1f23;
  --muted: #5c636b;
  --faint: #dfe2e5;
  --blue: #0068a3;
  --warm: #b84f00;
  --serif: Charter, "Bitstream Charter", "Sitka Text", Cambria, Georgia, "Liberation Serif", serif;
  --sans: "Helvetica Neue", Helvetica, Arial, sans-serif;
  color-scheme: only light;
}
* {
  box-sizing: border-box;
}
body {
  max-width: 1228px;
  margin: 0 auto;
  padding: 22px 24px 80px;
  background: #fff;
  color: var(--ink);
  font: 16px / 1.45 var(--serif);
  overflow-wrap: break-word;
}
h1 {
  margin: 0 0 4px;
  font-size: 28px;
  line-height: 1.2;
  font-weight: normal;
}
h2 {
  margin: 56px 0 14px;
  padding-top: 12px;
  border-top: 1px solid var(--ink);
  font-size: 23px;
  font-weight: normal;
}
h3 {
  margin: 28px 0 6px;
  font: bold 14px / 1.4 var(--sans);
}
p {
  max-width: 820px;
  margin: 0 0 10px;
}
a,
button {
  padding: 0;
  border: 0;
  background: none;
  color: var(--blue);
  font: inherit;
  text-decoration: underline;
  text-underline-offset: 2px;
  cursor: pointer;
}
code,
pre {
  font-family: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  font-size: 0.92em;
}
pre {
  margin: 4px 0 10px;
  padding: 8px 10px;
  overflow: auto;
  background: #f6f7f8;
  font-size: 12px;
  line-height: 1.45;
  tab-size: 4;
}
summary {
  cursor: pointer;
}
dl {
  display: grid;
  grid-template-columns: fit-content(25%) minmax(0, 1fr);
  gap: 3px 12px;
  max-width: 820px;
  margin: 0;
  font: 13px / 1.4 var(--sans);
}
dt {
  min-width: 0;
  color: var(--muted);
}
dd {
  margin: 0;
}
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 22px;
  margin-top: 24px;
  font: 13px / 1.5 var(--sans);
}
header p {
  max-width: none;
  margin-bottom: 5px;
  font-size: 15px;
  line-height: 1.35;
}
header .note {
  font-style: italic;
  white-space: pre-line;
}
header .notice,
header .skipped {
  margin: 5px 0 0;
  font: 12.5px / 1.4 var(--sans);
}
header .skipped {
  color: var(--muted);
}
header .notice {
  padding: 4px 10px;
  border-left: 3px solid var(--warm);
  background: #fdf4ec;
}
header ul {
  margin: 2px 0;
}
.opening {
  display: grid;
  grid-template-columns: 400px minmax(0, 1fr);
  gap: 0 32px;
}
.opening.wide {
  grid-template-columns: minmax(0, 722px) minmax(0, 426px);
}
.opening h2 {
  margin: 10px 0 4px;
  padding-top: 8px;
  font-size: 19px;
}
.opening h3 {
  margin: 7px 0 1px;
  font-size: 12.5px;
}
.aside {
  margin-left: 4px;
  color: var(--muted);
  font-weight: normal;
}
.opening dl {
  grid-template-columns: 64px minmax(0, 1fr);
  gap: 2px 8px;
}
.opening.wide dl {
  font-size: 12px;
  line-height: 1.3;
}
.opening figure {
  margin: 0 0 10px;
}
.opening p {
  font: 13px / 1.4 var(--sans);
}
`;
