"""Open the learner's lessons in JupyterLab."""

from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class CourseKernel(KernelSpecManager):
    """Offers only the Python that runs the course. Another "python3" may lack gnb_core."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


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


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the first lesson until it is stopped."""
    from jupyterlab.labapp import LabApp

    # Given as options, so that they win over settings left on the machine by other projects.
    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--ServerApp.kernel_spec_manager_class": f"{__name__}.CourseKernel",
        "--ServerApp.kernel_websocket_connection_class": f"{__name__}.PromptConnection",
        "--ContentsManager.pre_save_hook": "gnb_core.lab.before_save",
        # The default of 10 MB would drop a larger upload in lesson 11 without a word.
        "--ServerApp.tornado_settings": {"websocket_max_message_size": 2**30},
        "--LabApp.default_url": "/lab/tree/00_overview.ipynb",
        "--LabApp.app_settings_dir": Path(__file__).with_name("settings"),
        "--LabApp.extension_manager": "readonly",
        # Routine log lines would push the address, and any note about new lessons, off the screen.
        "--Application.log_level": "WARN",
    }
    theirs = {option.partition("=")[0] for option in options}
    arguments = [f"{name}={value}" for name, value in ours.items() if name not in theirs]
    LabApp.launch_instance(argv=arguments + options)
