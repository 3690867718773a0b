/** Narrow screens and print. */

export const mediaStyle = /* css */ `
@media (max-width: 1080px) {
  .opening,
  .opening.wide {
    display: block;
  }
}
@media screen and (max-width: 760px) {
  body {
    padding-inline: 14px;
  }
  h1 {
    font-size: 24px;
  }
  svg {
    max-width: none;
  }
  .scroll::-webkit-scrollbar {
    height: 5px;
  }
  .scroll::-webkit-scrollbar-thumb {
    background: var(--muted);
  }
  .plots svg {
    max-width: 100%;
  }
  td {
    white-space: nowrap;
    max-width: none;
  }
  .finding {
    display: block;
  }
  .check b {
    display: inline;
  }
  #viewer,
  #viewer.left {
    inset: auto 0 0;
    width: auto;
  }
  #viewer pre {
    max-height: 40vh;
  }
}
@media print {
  @page {
    margin: 16mm 14mm;
  }
  body {
    padding: 0;
    font-size: 13px;
  }
  nav,
  .save,
  #viewer,
  .finding details:not([open]) {
    display: none;
  }
  h2 {
    margin-top: 24px;
  }
  h2,
  h3 {
    break-after: avoid;
  }
  tr,
  figcaption,
  .drawing,
  .finding {
    break-inside: avoid;
  }
  table {
    font-size: 9.5px;
  }
  th,
  td {
    padding: 2px 5px;
  }
  td small {
    font-size: 7.5px;
  }
  figcaption,
  .finding,
  dl {
    font-size: 10.5px;
  }
  .scroll {
    overflow: visible;
  }
  .plots {
    grid-template-columns: repeat(3, 1fr);
  }
  figcaption:first-child {
    break-after: avoid;
  }
}
`;
