"""A client of Larch's HTTP API. Its methods have the routes' names, in snake case.

with Larch.open("memory") as larch:
    ada = larch.space("ada")
    ada.remember("I moved to Lisbon in March.")
    print(ada.recall("Which city is home now?").context)
"""

from ._async import AsyncLarch, AsyncMemorySpace
from ._errors import AccessError, BadInputError, LarchError, NotFoundError, StartError, UnreachableError
from ._sync import Larch, MemorySpace
from ._values import (
    Conflict,
    Days,
    Feedback,
    Filter,
    Hit,
    Link,
    Memory,
    Node,
    Note,
    Period,
    Profile,
    ProfileEntry,
    Recall,
    Stats,
    WorkingMemory,
)

__all__ = [
    "AccessError",
    "AsyncLarch",
    "AsyncMemorySpace",
    "BadInputError",
    "Conflict",
    "Days",
    "Feedback",
    "Filter",
    "Hit",
    "Larch",
    "LarchError",
    "Link",
    "Memory",
    "MemorySpace",
    "Node",
    "NotFoundError",
    "Note",
    "Period",
    "Profile",
    "ProfileEntry",
    "Recall",
    "StartError",
    "Stats",
    "UnreachableError",
    "WorkingMemory",
]
