"""Writes a scene in Graphviz's language."""

from .escaping import dot
from .scene import Node, Scene
from .style import FAINT, INK, MUTED, RED, fill


def draw(scene: Scene) -> str:
    rows = [
        "digraph tree {",
        "  ordering=out;",
        f'  node [shape=box, fontname="monospace", color="{INK}"];',
        f'  edge [arrowhead=none, fontname="sans-serif", color="{INK}"];',
    ]
    for node in scene.nodes:
        label = _label(node)
        style = "filled" + (",dashed" if node.is_cutoff else ",bold" if node.ending else ",rounded")
        faded = f', color="{FAINT}", fontcolor="{MUTED}"' if node.faded else ""
        look = f'style="{style}", fillcolor="{fill(node)}"{faded}'
        rows.append(f'  {node.number} [label="{label}", {look}];')
        if node.parent:
            edge = f'label="{dot(node.edge_label)}", penwidth={3 if node.is_best else 1}'
            if node.is_pruned:
                edge += f', style=dashed, arrowhead=teetee, color="{RED}"'
            rows.append(f"  {node.parent.number} -> {node.number} [{edge}];")
    if scene.note:
        rows.append(f'  label="{dot(scene.note)}"; fontname="sans-serif";')
    return "\n".join([*rows, "}", ""])


def _label(node: Node) -> str:
    notes = list(filter(None, [node.status, node.value_label, *node.remarks]))
    if len(node.lines) == 1:
        return r"\n".join(map(dot, [*node.lines, *notes]))
    # Graphviz centres each line by itself, which would shear a board. This ending aligns it left.
    return "".join(rf"{dot(line)}\l" for line in node.lines) + r"\n".join(map(dot, notes))
