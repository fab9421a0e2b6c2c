"""import-linter compares siblings only, so a circle through a package's own `__init__` is checked here."""

import grimp


def test_no_package_imports_a_module_that_imports_it_back():
    graph = grimp.build_graph("derelict", cache_dir=None)
    circles = [
        (package, *chain)
        for package in graph.modules
        if graph.find_children(package)
        for module in graph.find_modules_directly_imported_by(package)
        if (chain := graph.find_shortest_chain(module, package))
    ]
    assert circles == []
