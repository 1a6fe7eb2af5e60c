import type { TreeNode } from "../src/tree/model";

export function node(name: string, ...children: TreeNode[]): TreeNode {
  return { name, children };
}
