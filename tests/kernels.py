"""Run a notebook in a new kernel, without the wait for the libraries to be imported.

On Linux, one process imports them, and each kernel starts as a copy of it. That process runs no
cell and imports none of the course. nbval and the browser tests start their kernels as usual.
"""

import gc
import multiprocessing
import os
import sys
import tempfile

from jupyter_client.manager import AsyncKernelManager

LIBRARIES = ["ipykernel.kernelapp", "ipykernel.debugger", "matplotlib.figure", "pandas"]
LIBRARIES += ["scipy.stats", "sklearn.base"]


def be_a_kernel(arguments):
    gc.freeze()
    import matplotlib
    import pandas
    from ipykernel.kernelapp import launch_new_instance

    assert "gnb_core" not in sys.modules
    # What these two libraries choose for themselves when a kernel imports them.
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    pandas.options.display.max_columns = 20
    launch_new_instance(arguments, parent_handle=os.getppid())


class CopiedKernel(AsyncKernelManager):
    """As much of a kernel's manager as nbclient needs."""

    process = None

    @property
    def has_kernel(self):
        return self.process is not None

    async def start_kernel(self, extra_arguments, **_):
        self.write_connection_file()
        processes = multiprocessing.get_context("forkserver")
        processes.set_forkserver_preload([__name__, *LIBRARIES])
        arguments = ["-f", self.connection_file, *extra_arguments]
        self.process = processes.Process(target=be_a_kernel, args=[arguments])
        self.process.start()

    async def is_alive(self):
        return self.process.is_alive()

    async def shutdown_kernel(self, **_):
        self.process.kill()
        self.process.join()


def run(notebook):
    """Run every cell in a new kernel."""
    from tools import refresh  # here, since it imports the course

    if sys.platform != "linux":
        return refresh.run(notebook)
    with tempfile.TemporaryDirectory() as scratch:
        kernel = CopiedKernel(transport="ipc", ip=f"{scratch}/kernel")
        return refresh.run(notebook, kernel)
