"""What becomes of dbt's events during a run: the status line names each node as it starts, and nothing is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt.events.types import NodeStart
from dbt_common.events.base_types import BaseEvent, EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.events.event_manager_client import ctx_set_event_manager, get_event_manager

from agelens import progress


class _Progress(EventManager):
    def fire_event(self, e: BaseEvent, *arguments: Any, **options: Any) -> None:
        """dbt's own would first make a message of each of the thousands of debug events."""
        if isinstance(e, NodeStart):
            progress.show(f"{e.node_info.resource_type} {e.node_info.node_name}")
        elif e.level_tag() != EventLevel.DEBUG:
            super().fire_event(e, *arguments, **options)


@contextmanager
def progress_alone() -> Iterator[None]:
    before = get_event_manager()
    ctx_set_event_manager(_Progress())
    try:
        yield
    finally:
        ctx_set_event_manager(before)
