//! How a statement speaks of a graph, and what it promises of one.

pub const GRAPHS: &str = "graph*|edge*|road*|street*|friendship*|tree*|connect*|flight*|vertex|vertices|node*|边|树|图|道路|辺";
pub const UNORDERED: &str = "unordered pair*|无序对";
pub const TREES: &str = "tree|trees|树|木";
pub const PARENTS: &str = "parent|parents|boss|the ancestor|direct manager*|superior*|父";
pub const CONNECTED: &str = "is connected|be connected|are connected.|connected graph|connected undirected|\
    connected,|and connected|connected and|connected weighted|连通|联通|連結";
pub const REACHABLE: &str = "any other|every other|between any two|between every pair|between any pair|\
    any pair of|between each pair|every two|any city from|from every|each other|互相到达|相互到达";
pub const JOURNEYS: &str = "route|path|reach*|get|travel|possible|way|到达";
pub const NO_LOOPS: &str =
    "loop*|self-loop*|self loop*|itself|two different|two distinct|to another city|自环|自己ループ";
pub const NO_REPEATS: &str = "multiple edge*|multi-edge*|multiedge*|multiple road*|multiple arc*|by two or more|parallel edge*|\
    duplicate edge*|repeated edge*|double edge*|at most one|more than one|at most once|more than once|twice|\
    will repeat|no pair of edges|最多只有一条|重边|多重辺";
pub const SIMPLE: &str = "simple graph|is simple|and simple|simple undirected|simple connected|simple,|simple and|\
    simple directed|简单图|简单无向|単純";
pub const DIRECTED: &str = "directed|one-way|unidirectional|有向|单向";
pub const UNDIRECTED: &str =
    "undirected|non-directed|bidirectional|bi-directional|two-way|无向|双向";
/// A story that says "at most one" with one of each of these forbids repeated edges.
pub const ANY_PAIR: &str = "pair of|any two|no two|every two";
pub const LINKS: &str = "one road|one edge|one direct|one bidirectional|one between";
pub const ACYCLIC: &str = "acyclic|no cycles|no directed cycles|not contain cycles|\
    not contain directed cycles|not contain any cycle*|dag|无环";
pub const PERMISSIONS: &str = "may be|may not|can be|may contain|can contain|might|may have|can have|may exist|\
    allowed|possibly|not necessarily|not guaranteed|可能|不保证|不一定";
pub const FORESTS: &str = "forest|森林";
pub const NEGATIONS: &str =
    "no|not|doesn't|don't|won't|without|neither|most|two|another|cannot|最多|没有|无|不";
pub const JOINED: &str = "connected by|connected to|connected with|连通块";
