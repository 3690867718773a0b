/** Tables, figures, findings and the code viewer. Drawings carry their own colours. */

export const exhibitsStyle = /* css */ `
figure {
  margin: 28px 0;
}
figcaption {
  max-width: 820px;
  margin: 6px 0 8px;
  color: var(--muted);
  font: 12.5px / 1.45 var(--sans);
}
figcaption b {
  color: var(--ink);
}
.save {
  white-space: nowrap;
}
.save > * {
  margin-right: 8px;
}
.scroll {
  overflow-x: auto;
}
svg {
  display: block;
  max-width: 100%;
  height: auto;
}
table {
  border-block: 1.5px solid var(--ink);
  border-collapse: collapse;
  font: 13px / 1.25 var(--sans);
  font-variant-numeric: tabular-nums;
}
th,
td {
  padding: 4px 11px;
  text-align: left;
  vertical-align: baseline;
}
th {
  vertical-align: bottom;
}
tr > :first-child {
  padding-left: 0;
}
tr > :last-child {
  padding-right: 0;
}
thead {
  border-bottom: 1px solid var(--ink);
}
td {
  max-width: 520px;
}
td small {
  display: block;
  color: var(--muted);
  font-size: 10px;
}
abbr {
  margin-right: 2px;
  color: var(--warm);
  font-weight: bold;
  text-decoration: none;
  cursor: help;
}
.n {
  text-align: right;
}
td.n {
  white-space: nowrap;
}
.group {
  padding-bottom: 0;
  text-align: center;
}
.group > * {
  display: block;
  padding-bottom: 3px;
  border-bottom: 1px solid var(--muted);
}
.opens {
  border-top: 1px solid var(--faint);
}
.minor {
  color: var(--muted);
  font-style: italic;
}
.minor .n {
  font-style: normal;
}
.plots {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr));
  gap: 12px 20px;
}
.plots figure {
  margin: 0;
}
.plots svg[tabindex] {
  cursor: pointer;
  outline: none;
}
.plots .scroll:has(:focus-visible) {
  outline: 2px solid var(--blue);
}
.chosen {
  stroke: var(--ink);
  stroke-width: 7px;
  stroke-opacity: 1;
}
.finding {
  display: grid;
  grid-template-columns: 170px minmax(0, 1fr);
  gap: 0 16px;
  max-width: 1000px;
  padding: 8px 0;
  border-top: 1px solid var(--faint);
  font: 13px / 1.45 var(--sans);
}
.finding p {
  margin-bottom: 2px;
}
.check,
.why {
  color: var(--muted);
}
.check b {
  display: block;
  text-transform: capitalize;
}
.warning .check b {
  color: var(--warm);
}
.finding summary {
  color: var(--blue);
}
#viewer {
  position: fixed;
  right: 16px;
  bottom: 16px;
  width: min(46vw, 720px);
  padding: 12px 14px 4px;
  border: 1px solid var(--muted);
  background: #fff;
  box-shadow: 0 4px 24px #0002;
  font: 13px / 1.4 var(--sans);
}
#viewer.left {
  right: auto;
  left: 16px;
}
#viewer button {
  float: right;
  margin-left: 12px;
}
#viewer p {
  margin: 0 0 8px;
  color: var(--muted);
}
#viewer pre {
  position: relative;
  display: grid;
  max-height: 60vh;
  padding: 6px 0;
}
#viewer mark {
  background: #fbe0c8;
  font-weight: bold;
}
[data-line] {
  padding-left: 8ch;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
[data-line]::before {
  content: attr(data-line) "  ";
  display: inline-block;
  width: 7ch;
  margin: 0 1ch 0 -8ch;
  white-space: pre;
  color: var(--muted);
  text-align: right;
}
mark[data-line]::before {
  content: attr(data-line) " >";
  color: var(--warm);
}
`;
