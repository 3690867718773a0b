/**
 * t-SNE's repulsive forces in about linear time, by Dehnen's dual-tree method (2002). With w_ij = 1 / (1 + ‖y_i − y_j‖²),
 * the force on point i is Σ_j w_ij² (y_i − y_j). Two cells that are far apart act on each other once, through their
 * centres of mass; each cell gathers a linear field, which is passed down to its points at the end.
 */

import { arrange, buildKdTree } from "./kd-tree.ts";

const leafSize = 8;
/** Cells are far apart if (r_a + r_b)² < θ² (distance² + softening). The kernel is flat at short range. */
const thetaSquared = 0.45;
const softening = 0.2;

/** A cell's slots: centre of mass, count, radius, mean squared radius; the field at the centre, and its symmetric Jacobian. */
const [X, Y, MASS, RADIUS, SPREAD, FX, FY, JXX, JXY, JYY] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const stride = 10;

/** Points are [count, 2], in the tree's order. */
interface Field {
  starts: number[];
  ends: number[];
  seconds: number[];
  points: Float64Array;
  forces: Float64Array;
  cells: Float64Array;
  /** Σ w_ij over i < j. */
  kernelSum: number;
}

function measureCells({ starts, ends, seconds, points, cells }: Field): void {
  cells.fill(0);
  for (let node = starts.length - 1; node >= 0; node--) {
    const [start, end, cell] = [starts[node], ends[node], node * stride];
    let x = 0;
    let y = 0;
    if (seconds[node] === 0) {
      for (let i = start; i < end; i++) {
        x += points[2 * i];
        y += points[2 * i + 1];
      }
    } else {
      const first = cell + stride;
      const second = seconds[node] * stride;
      x = cells[first + X] * cells[first + MASS] + cells[second + X] * cells[second + MASS];
      y = cells[first + Y] * cells[first + MASS] + cells[second + Y] * cells[second + MASS];
    }
    x /= end - start;
    y /= end - start;
    let farthest = 0;
    let squares = 0;
    for (let i = start; i < end; i++) {
      const dx = points[2 * i] - x;
      const dy = points[2 * i + 1] - y;
      const squared = dx * dx + dy * dy;
      squares += squared;
      if (squared > farthest) farthest = squared;
    }
    cells[cell + X] = x;
    cells[cell + Y] = y;
    cells[cell + MASS] = end - start;
    cells[cell + RADIUS] = Math.sqrt(farthest);
    cells[cell + SPREAD] = squares / (end - start);
  }
}

function interactPoints(field: Field, a: number, b: number): void {
  const { starts, ends, points, forces } = field;
  const end = 2 * ends[b];
  let kernelSum = 0;
  for (let i = 2 * starts[a]; i < 2 * ends[a]; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    let fx = 0;
    let fy = 0;
    for (let j = a === b ? i + 2 : 2 * starts[b]; j < end; j += 2) {
      const dx = x - points[j];
      const dy = y - points[j + 1];
      const w = 1 / (1 + dx * dx + dy * dy);
      kernelSum += w;
      fx += w * w * dx;
      fy += w * w * dy;
      forces[j] -= w * w * dx;
      forces[j + 1] -= w * w * dy;
    }
    forces[i] += fx;
    forces[i + 1] += fy;
  }
  field.kernelSum += kernelSum;
}

/** Adds the field of a mass at offset −(dx, dy): force w² d, Jacobian w² (I − 4 w d dᵀ). */
function addField(cells: Float64Array, cell: number, mass: number, dx: number, dy: number, w: number): void {
  const strength = mass * w * w;
  const bend = 4 * w * strength;
  cells[cell + FX] += strength * dx;
  cells[cell + FY] += strength * dy;
  cells[cell + JXX] += strength - bend * dx * dx;
  cells[cell + JXY] -= bend * dx * dy;
  cells[cell + JYY] += strength - bend * dy * dy;
}

/** Accounts for every pair with one point in node a and the other in node b, which may be a itself. */
function interact(field: Field, a: number, b: number): void {
  const { cells, seconds } = field;
  const cellA = a * stride;
  const cellB = b * stride;
  const dx = cells[cellA + X] - cells[cellB + X];
  const dy = cells[cellA + Y] - cells[cellB + Y];
  const squared = dx * dx + dy * dy;
  const reach = cells[cellA + RADIUS] + cells[cellB + RADIUS];
  if (reach * reach < thetaSquared * (squared + softening)) {
    const w = 1 / (1 + squared);
    const massA = cells[cellA + MASS];
    const massB = cells[cellB + MASS];
    // Over round cells of mean squared radii s in all, the kernel averages w + s ∇²w / 4 = w + s w² (1 − 2w).
    const spread = (cells[cellA + SPREAD] + cells[cellB + SPREAD]) * w;
    const forceScale = 1 + 2 * spread * (1 - 3 * w);
    addField(cells, cellA, massB * forceScale, dx, dy, w);
    if (a !== b) addField(cells, cellB, massA * forceScale, -dx, -dy, w);
    field.kernelSum += (a === b ? (massA * (massA - 1)) / 2 : massA * massB) * w * (1 + spread * (1 - 2 * w));
  } else if (seconds[a] === 0 && seconds[b] === 0) {
    interactPoints(field, a, b);
  } else if (a === b) {
    interact(field, a + 1, a + 1);
    interact(field, a + 1, seconds[a]);
    interact(field, seconds[a], seconds[a]);
  } else if (seconds[b] === 0 || (seconds[a] !== 0 && cells[cellA + RADIUS] > cells[cellB + RADIUS])) {
    interact(field, a + 1, b);
    interact(field, seconds[a], b);
  } else {
    interact(field, a, b + 1);
    interact(field, a, seconds[b]);
  }
}

/** Adds a cell's field at (x, y) to target[slot] and target[slot + 1]. */
function applyField(cells: Float64Array, cell: number, x: number, y: number, target: Float64Array, slot: number): void {
  const dx = x - cells[cell + X];
  const dy = y - cells[cell + Y];
  target[slot] += cells[cell + FX] + cells[cell + JXX] * dx + cells[cell + JXY] * dy;
  target[slot + 1] += cells[cell + FY] + cells[cell + JXY] * dx + cells[cell + JYY] * dy;
}

function inherit(cells: Float64Array, parent: number, child: number): void {
  applyField(cells, parent, cells[child + X], cells[child + Y], cells, child + FX);
  for (let slot = JXX; slot <= JYY; slot++) cells[child + slot] += cells[parent + slot];
}

function passDown({ starts, ends, seconds, points, forces, cells }: Field): void {
  for (let node = 0; node < starts.length; node++) {
    const cell = node * stride;
    if (seconds[node] === 0) {
      for (let i = 2 * starts[node]; i < 2 * ends[node]; i += 2)
        applyField(cells, cell, points[i], points[i + 1], forces, i);
    } else {
      inherit(cells, cell, cell + stride);
      inherit(cells, cell, seconds[node] * stride);
    }
  }
}

/**
 * Groups the points as they lie now. The result writes each point's force, divided by Σ_{i≠j} w_ij, into `repulsion`.
 * It stays right as `positions` changes, but slows as the groups drift apart.
 */
export function prepareRepulsion(positions: Float64Array): (repulsion: Float64Array) => void {
  const tree = buildKdTree(positions, 2, leafSize);
  const { order, starts, ends, seconds } = tree;
  const points = new Float64Array(positions.length);
  const forces = new Float64Array(positions.length);
  const cells = new Float64Array(starts.length * stride);
  return (repulsion) => {
    const field = { starts, ends, seconds, points, forces, cells, kernelSum: 0 };
    arrange(positions, tree, points);
    forces.fill(0);
    measureCells(field);
    interact(field, 0, 0);
    passDown(field);
    for (let i = 0; i < order.length; i++) {
      repulsion[2 * order[i]] = forces[2 * i] / (2 * field.kernelSum);
      repulsion[2 * order[i] + 1] = forces[2 * i + 1] / (2 * field.kernelSum);
    }
  };
}
