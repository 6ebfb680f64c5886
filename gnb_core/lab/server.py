"""Open the learner's lessons in JupyterLab."""

import logging
from pathlib import Path
from typing import Any
from urllib.parse import quote

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbformat.reader import reads

from gnb_core._support.files import shipped
from gnb_core.lab.copying import last_worked_on, learners_copy


class CourseKernel(KernelSpecManager):
    """Offers only the Python that runs the course. Another "python3" may lack gnb_core."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(kernel_dirs=[], **settings)

    def get_kernel_spec(self, kernel_name: str) -> Any:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--ext=gnb_core.lab.unrun"]
        return spec


class CourseFiles(AsyncLargeFileManager):
    """Serves a lesson with its kernel's description of the language already in place.

    JupyterLab would otherwise write it in, and then ask to save a lesson that was only opened.
    """

    async def get(self, *arguments: Any, **options: Any) -> Any:
        model = await super().get(*arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            from ipykernel.ipkernel import IPythonKernel

            metadata = model["content"]["metadata"]
            if metadata.get("language_info", {}).get("name") == "python":
                metadata["language_info"] = IPythonKernel.language_info
        return model


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each kernel message at once. TCP would hold a slider's picture back for 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options, wherever it stands among them.

    >>> folder, options = split_arguments(["--port", "8890", "--no-browser", "class-b"])
    >>> folder.name, options
    ('class-b', ['--port', '8890', '--no-browser'])
    """
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    flags = {*LabApp.flags, *serverapp.flags}
    folders: list[str] = []
    options: list[str] = []
    is_value = False
    for word in arguments:
        is_option = word.startswith("-")
        (options if is_option or is_value else folders).append(word)
        is_value = is_option and "=" not in word and word.lstrip("-") not in flags
    if len(folders) > 1:
        raise ValueError(
            f"Name one folder, not {len(folders)}: {', '.join(folders)}. "
            "Put quotes around a name with spaces."
        )
    return Path(folders[0] if folders else "my-course").expanduser(), options


def trust_lessons(notary: Any) -> None:
    """Tell Jupyter that the lessons, exactly as the course copies them, are safe to show."""
    for lesson in shipped("notebooks").glob("*.ipynb"):
        notary.sign(reads(learners_copy(lesson).decode()))


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab until it is stopped, on the lesson that the learner last worked on."""
    from jupyterlab.labapp import LabApp

    # Given as options, so that they win over settings left on the machine by other projects.
    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--ServerApp.kernel_spec_manager_class": f"{__name__}.CourseKernel",
        "--ServerApp.kernel_websocket_connection_class": f"{__name__}.PromptConnection",
        "--ServerApp.contents_manager_class": f"{__name__}.CourseFiles",
        "--ContentsManager.pre_save_hook": "gnb_core.lab.before_save",
        "--LabApp.default_url": f"/lab/tree/{quote(last_worked_on(folder))}",
        "--LabApp.app_settings_dir": Path(__file__).with_name("settings"),
        "--LabApp.extension_manager": "readonly",
        # Routine log lines would push the address, and any note about new lessons, off the screen.
        "--Application.log_level": "WARN",
    }
    if hasattr(KernelManager, "transport_encryption") and zmq.has("curve"):
        # Without it, other accounts on this computer could listen to the kernel.
        ours["--KernelManager.transport_encryption"] = "auto"
    theirs = {option.partition("=")[0] for option in options}
    arguments = [f"{name}={value}" for name, value in ours.items() if name not in theirs]
    # Jupyter gives Tornado milliseconds for seconds, and Tornado warns of it at each start.
    logging.getLogger("tornado.general").addFilter(lambda r: "ping_timeout" not in r.getMessage())
    server = LabApp.initialize_server(argv=arguments + options)
    # The default of 10 MB would drop a larger upload in lesson 11 without a word.
    server.web_app.settings.setdefault("websocket_max_message_size", 2**30)
    trust_lessons(server.contents_manager.notary)
    if not (server.identity_provider.token and server.identity_provider.token_generated):
        # At this log level, Jupyter prints the address only along with a token of its own making.
        server.io_loop.add_callback(print, f"JupyterLab is at {server.display_url}", flush=True)
    server.start()
