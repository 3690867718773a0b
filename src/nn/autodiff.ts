/** Reverse-mode differentiation. Its results are symbolic tensors like any other. */

import { addAll } from "./arithmetic.ts";
import { sizesOf, zeros } from "./shapes.ts";
import { type Contribution, scalar, type Tensor } from "./tensor.ts";

/** The tensors that lead from `sources` to `results`, each after its inputs. */
function pathsBetween(sources: readonly Tensor[], results: Tensor[]): Set<Tensor> {
  const onPath = new Set(sources);
  const seen = new Set(sources);
  const visit = (tensor: Tensor): void => {
    if (seen.has(tensor)) return;
    seen.add(tensor);
    const inputs = tensor.operation?.inputs ?? [];
    inputs.forEach(visit);
    if (tensor.type === "float32" && inputs.some((input) => onPath.has(input))) onPath.add(tensor);
  };
  results.forEach(visit);
  return onPath;
}

/** Carries the gradients of some results back to `sources`, and gives the terms of each source's gradient. */
export function backpropagate(seeds: Contribution[], sources: readonly Tensor[]): Tensor[][] {
  const results = seeds.map(([result]) => result);
  const terms = new Map([...pathsBetween(sources, results)].map((tensor): [Tensor, Tensor[]] => [tensor, []]));
  const receive = ([tensor, gradient]: Contribution): void => void terms.get(tensor)?.push(gradient);
  seeds.forEach(receive);
  for (const [tensor, received] of [...terms].reverse()) {
    if (received.length === 0 || sources.includes(tensor)) continue;
    tensor.operation?.gradient?.(addAll(received), tensor, (input) => terms.has(input)).forEach(receive);
  }
  return sources.map((source) => terms.get(source) ?? []);
}

/** The sum of the terms of the gradient of `source`. */
export function totalGradient(terms: Tensor[], source: Tensor): Tensor {
  return terms.length > 0 ? addAll(terms) : zeros(source.shape, sizesOf(source));
}

/** The gradient of a scalar with respect to each source. */
export function gradients(loss: Tensor, sources: readonly Tensor[]): Tensor[] {
  return backpropagate([[loss, scalar(1)]], sources).map((terms, i) => totalGradient(terms, sources[i]));
}
