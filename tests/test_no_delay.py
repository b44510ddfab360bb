import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from tornado import netutil, web, websocket
from tornado.httpserver import HTTPServer

from linlab import no_delay


def test_a_kernels_websocket_sends_at_once():
    settings = {}

    class Usual:
        def connect(self):
            line = self.websocket_handler.ws_connection.stream.socket
            at_once = line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            return "at once" if at_once else "held back"

    class Handler(websocket.WebSocketHandler):
        def open(self):
            connection = settings.get("kernel_websocket_connection_class", Usual)()
            connection.websocket_handler = self
            self.write_message(connection.connect())

    async def ask():
        (listener,) = netutil.bind_sockets(0, "127.0.0.1")
        server = HTTPServer(web.Application([("/", Handler)]))
        server.add_socket(listener)
        page = await websocket.websocket_connect(f"ws://127.0.0.1:{listener.getsockname()[1]}/")
        answer = await page.read_message()
        page.close()
        server.stop()
        return answer

    jupyter = SimpleNamespace(
        kernel_websocket_connection_class=Usual, web_app=SimpleNamespace(settings=settings)
    )
    with ThreadPoolExecutor() as thread:  # the browser tests leave an event loop on this one
        assert thread.submit(asyncio.run, ask()).result() == "held back"
        no_delay._load_jupyter_server_extension(jupyter)
        assert thread.submit(asyncio.run, ask()).result() == "at once"
