"""The MRS engine: decompose, choose what to ask, rewrite the graph, realize."""
