"""A Jupyter server extension that sends each of the kernel's messages to the page at once.

Left alone, TCP holds a frame back until the page acknowledges the kernel's "busy" message
(Nagle's algorithm). In a steady drag, the page takes 40 ms to do so.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    class Connection(server.kernel_websocket_connection_class):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings["kernel_websocket_connection_class"] = Connection
