/** A log's held-out rows, one at a time, with the way that each took through the tree. */

import { get } from "../shared/api";
import { find, html, pageData } from "../shared/dom";
import { counted, number } from "../shared/format";
import type { Api } from "../shared/schema";
import { queryInteger, setQuery } from "../shared/url";
import { type Mark, type NodeKind, TreeDiagram, type TreeDocument } from "../tree";

type Cell = boolean | number | string;
type Row = Api<"LogRow", { cells: Cell[]; action: Cell; chosen: Cell }>;
type Rows = Api<"LogRows", { rows: Row[]; routes: [node: number, status: number][][] }>;

const ROWS_A_PAGE = 10;
const STATUSES: Mark[] = ["success", "failure", "running"];
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -ROWS_A_PAGE,
  PageDown: ROWS_A_PAGE,
};

export function showRows(card: HTMLElement): void {
  const { tree, vocabulary } = pageData<{ tree: TreeDocument; vocabulary: NodeKind[] }>("drawing");
  const diagram = new TreeDiagram(find("#row-tree"), vocabulary);
  diagram.show(tree);
  get<Rows>(card.dataset.address ?? "")
    .then((rows) => new RowView(card, diagram, rows))
    .catch((error) => find("#row-words").replaceChildren(error.message))
    .finally(() => card.removeAttribute("aria-busy"));
}

class RowView {
  private readonly slider = find<HTMLInputElement>("#row");
  private readonly onlyMistakes = find<HTMLInputElement>("#only-mistakes");
  private listed: Row[] = [];

  constructor(
    private readonly card: HTMLElement,
    private readonly diagram: TreeDiagram,
    private readonly all: Rows,
  ) {
    const titles = ["Line", "Log", "Tree", ...all.columns];
    find("thead", card).append(html("tr", {}, ...titles.map((title) => html("th", {}, title))));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    find("#previous-row").addEventListener("click", () => this.go(this.slider.valueAsNumber - 1));
    find("#next-row").addEventListener("click", () => this.go(this.slider.valueAsNumber + 1));
    this.onlyMistakes.addEventListener("change", () => this.list());
    find("#row-table").addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      this.go(this.slider.valueAsNumber + step);
    });
    this.list();
  }

  /** It stays on the line in the address, or on the next that is listed. */
  private list(): void {
    const { rows } = this.all;
    const [line, heldOut] = [queryInteger("line") ?? 0, Number(this.card.dataset.heldOut)];
    this.listed = this.onlyMistakes.checked ? rows.filter((row) => !row.agrees) : rows;
    this.slider.max = `${Math.max(this.listed.length - 1, 0)}`;
    const among =
      rows.length < heldOut ? `the first ${number(rows.length)} of ${number(heldOut)}` : number(heldOut);
    const mistakes = counted(rows.filter((row) => !row.agrees).length, "disagreement");
    find("#row-count").textContent = `${mistakes} in ${among} held-out rows`;
    this.go(this.listed.filter((row) => row.line < line).length);
  }

  private go(wanted: number): void {
    const place = Math.max(Math.min(wanted, this.listed.length - 1), 0);
    const [row, first] = [this.listed[place], place - (place % ROWS_A_PAGE)];
    const page = this.listed.slice(first, first + ROWS_A_PAGE);
    find("tbody", this.card).replaceChildren(
      ...page.map((each, n) => this.line(each, first + n, each === row)),
    );
    this.slider.valueAsNumber = place;
    const route = this.all.routes[row?.route ?? -1] ?? [];
    this.diagram.mark(new Map(route.map(([node, status]) => [node, STATUSES[status] as Mark])));
    this.diagram.reveal(Math.max(0, ...route.map(([node]) => node)));
    this.slider.ariaValueText = row ? `Line ${row.line}` : null;
    find("#row-words").textContent = row ? words(row) : "The tree agrees on every one of these rows.";
    if (row) setQuery({ line: row === this.all.rows[0] ? null : row.line });
  }

  private line(row: Row, place: number, isCurrent: boolean): HTMLElement {
    const line = html(
      "tr",
      { "aria-current": isCurrent && "true" },
      html("td", { class: "muted" }, `${row.line}`),
      html("td", {}, `${row.action}`),
      html("td", {}, html("span", { class: row.agrees ? "" : "badge error" }, `${row.chosen}`)),
      ...row.cells.map((cell) => html("td", {}, `${cell}`)),
    );
    line.addEventListener("click", () => this.go(place));
    return line;
  }
}

function words({ line, action, chosen, agrees }: Row): string {
  return `Line ${line}: the log has ${action}, ${agrees ? "and" : "but"} the tree says ${chosen}.`;
}
