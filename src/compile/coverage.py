"""Rewrites a script in place, so that it notes which of its lines and comparisons it runs.

It is started as `python3 -c THIS SCRIPT`. `judging/coverage.rs` describes the script's report.
A site is a number: its line times `SITES_A_LINE`, plus a count.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter

SITES_A_LINE = 4096

# The script may rebind any built-in name, so these functions keep their own.
PRELUDE = """
import atexit as _judge_atexit, os as _judge_os
_judge_seen, _judge_last = {}, {}
def _judge_ran(site):
    _judge_seen[site] = 1
def _judge_operand(site, value):
    _judge_last[site] = value
    return value
def _judge_compare(site, value, before, type=type, numbers=(int, float), text=str):
    _judge_last[site] = value
    other = _judge_last.get(before)
    if type(value) in numbers and type(other) in numbers or type(value) is type(other) is text:
        seen = 4 if other == value else 1
        if type(value) is not text:
            seen = 2 if other + 1 == value else 8 if other - 1 == value else seen
        _judge_seen[site] = _judge_seen.get(site, 0) | seen
    return value
@_judge_atexit.register
def _judge_report():
    entries = "".join([" %x:%x" % entry for entry in _judge_seen.items()])
    _judge_os.write(2, ("\\njudge-coverage:%s\\n" % entries).encode())
"""


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites: Counter[int] = Counter()

    def site(self, node: ast.expr | ast.stmt) -> ast.expr:
        self.sites[node.lineno] += 1
        return ast.Constant(node.lineno * SITES_A_LINE + self.sites[node.lineno] % SITES_A_LINE)

    def call(self, name: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Notes the first statement, and each that follows a branch or a loop."""
        traced: list[ast.stmt] = []
        for index, statement in enumerate(statements):
            if index == 0 or isinstance(statements[index - 1], (ast.If, ast.For, ast.While)):
                traced.append(ast.Expr(self.call("_judge_ran", self.site(statement))))
            traced.append(statement)
        return traced

    def chain(self, operands: list[ast.expr]) -> list[ast.expr]:
        """Notes how each operand compares with the one before it."""
        sites = [self.site(operand) for operand in operands]
        later = zip(sites[1:], operands[1:], sites)
        first = self.call("_judge_operand", sites[0], operands[0])
        return [first, *(self.call("_judge_compare", *arguments) for arguments in later)]

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, (ast.If, ast.For, ast.While)):
            node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        elif isinstance(node, (ast.FunctionDef, ast.ExceptHandler)):
            node.body = self.block(node.body)
        elif isinstance(node, ast.IfExp):
            node.body, node.orelse = (
                ast.BoolOp(ast.Or(), [self.call("_judge_ran", self.site(arm)), arm])
                for arm in (node.body, node.orelse)
            )
        elif isinstance(node, ast.Compare):
            node.left, *node.comparators = self.chain([node.left, *node.comparators])
        return node


def rewrite(path: str) -> None:
    with open(path, "rb") as file:
        tree = ast.parse(file.read())
    Tracer().visit(tree)
    # These imports must stay the first statements.
    futures = [
        index + 1
        for index, statement in enumerate(tree.body)
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
    ]
    start = max(futures, default=0)
    tree.body[start:start] = ast.parse(PRELUDE).body
    with open(path, "w", encoding="utf-8") as file:
        file.write(ast.unparse(tree))


rewrite(sys.argv[1])
