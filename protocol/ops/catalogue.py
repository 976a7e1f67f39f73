"""This module imports every operation, for the daemon. A client imports only the modules that it needs."""

import importlib
import os
import pkgutil

from cosd.protocol.operation import OPERATIONS, Role

for _module in pkgutil.walk_packages([os.path.dirname(__file__)], f"{__package__}."):
    importlib.import_module(_module.name)

PUBLIC = {name: op for name, op in OPERATIONS.items() if set(op.spec.callers) - {Role.ACTOR}}
"""A caller other than an actor may send these operations."""
TOOLS = {op.spec.tool: op for op in OPERATIONS.values() if op.spec.tool}
