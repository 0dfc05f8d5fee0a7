"""The public names of hydro_nb, and the public methods of its classes."""

import inspect
from typing import Any

import hydro_nb as hn


def list_public_objects() -> dict[str, Any]:
    """Return each public function and class, by its name after "hn."."""
    objects = {name: getattr(hn, name) for name in hn.__all__ if name != "datasets"}
    return objects | {
        f"datasets.{name}": getattr(hn.datasets, name) for name in hn.datasets.__all__
    }


def list_public_members(cls: type) -> dict[str, Any]:
    """Return the public methods and properties of `cls` that hydro_nb defines."""
    members = {}
    for name, member in inspect.getmembers(cls):
        function = getattr(
            member, "fget", getattr(member, "func", member)
        )  # a property
        function = inspect.unwrap(function)
        module_name = getattr(function, "__module__", None) or ""
        is_package_member = inspect.isroutine(function) and module_name.startswith(
            "hydro_nb"
        )
        if is_package_member and not name.startswith("_"):
            members[name] = member
    return members
