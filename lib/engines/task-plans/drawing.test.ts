import fc from "fast-check";
import { expect, test } from "vitest";
import { cellBeside, drawWaves } from "./drawing";

const task = (id, ...dependsOn) => ({ id, dependsOn });
const cellsOf = ({ lanes }) => lanes.flatMap(({ cells }) => cells);

test("a task stands under its dependency, so that lines do not cross", () => {
  const tasks = [task("A"), task("B"), task("C", "B"), task("D", "A")];
  const { edges } = drawWaves(
    tasks,
    [
      ["A", "B"],
      ["C", "D"],
    ],
    [],
  );
  expect(edges.map(({ from, to }) => [from.id, to.id, to.column - from.column])).toEqual([
    ["A", "D", 0],
    ["B", "C", 0],
  ]);
});

test("a cycle is drawn in a lane of its own, and an unknown or repeated dependency adds no line", () => {
  const { lanes, edges } = drawWaves([task("A", "Z"), task("B", "C", "C"), task("C", "B")], [["A"]], ["B", "C"]);
  expect(lanes.map(({ wave }) => wave)).toEqual([1, null]);
  expect(edges.map(({ from, to }) => from.id + to.id)).toEqual(["CB", "BC"]);
});

test("of many lines, those that skip a wave are left out, but never a cycle's", () => {
  const ids = Array.from({ length: 50 }, (_, at) => `T${at}`);
  const tasks = [...ids.map((id, at) => task(id, ...ids.slice(Math.max(0, at - 2), at))), task("X", "X")];
  const drawn = (count) =>
    drawWaves(
      tasks,
      ids.slice(0, count).map((id) => [id]),
      ["X"],
    );
  expect(drawn(5).restingEdges).toEqual(drawn(5).edges);
  expect(drawn(50).restingEdges.map(({ from, to }) => to.row - from.row)).toEqual([...Array(49).fill(1), 0]);
});

test("every task has a cell of its own inside its lane, which the arrow keys can reach", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 11 }), { minLength: 1, maxLength: 6 }), (sizes) => {
      const waves = sizes.map((size, wave) => Array.from({ length: size }, (_, at) => `${wave}.${at}`));
      const drawing = drawWaves(
        waves.flat().map((id) => task(id)),
        waves,
        [],
      );
      const cells = cellsOf(drawing);
      expect(new Set(cells.map(({ row, column }) => `${row} ${column}`)).size).toBe(waves.flat().length);
      for (const { cells, firstRow, rows } of drawing.lanes)
        expect(cells.every(({ row }) => row >= firstRow && row < firstRow + rows)).toBe(true);

      const reached = new Set([cells[0]]);
      for (const cell of reached) reached.add(cellBeside(cells, cell, [1, 0])).add(cellBeside(cells, cell, [0, 1]));
      expect(reached.size).toBe(cells.length);
    }),
  );
});
