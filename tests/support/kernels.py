"""`python -m support.kernels MODULE ...` runs that module, and forks its kernels.

Imports are half of what a chapter costs in a kernel. Here they are paid once for the
whole book, by a process that has the kernels' environment and none of `lecturecode`.
Each chapter still has a kernel to itself. The tests of small books start theirs as a
user's build does.
"""

import multiprocessing
import os
import runpy
import sys
import time
from unittest.mock import patch

_PRELOADED = """
    ipykernel.kernelapp ipywidgets lark matplotlib.backends.backend_agg
    matplotlib.figure scipy.optimize scipy.stats
""".split()  # noqa: SIM905
# A kernel chooses this before a chapter can import matplotlib.
_BACKEND = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}


class _Kernel:
    """All that jupyter_client uses of a `subprocess.Popen`."""

    stdin = stdout = stderr = None

    def __init__(self, command, *, env, cwd, **_):
        from support.kernels import run_kernel  # By a name that the fork can import.

        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(_PRELOADED)
        process = forks.Process(target=run_kernel, args=(command, dict(env), cwd))
        with patch.dict(os.environ, _BACKEND | dict(env), clear=True):
            process.start()
        self.pid, self.wait, self.kill = process.pid, process.join, process.kill
        self.poll = lambda: process.exitcode
        # jupyter_client kills a kernel's whole group, which must not be ours.
        while os.getpgid(self.pid) != self.pid:
            time.sleep(0.001)


def run_kernel(command, env, cwd):
    os.setsid()
    os.chdir(cwd)
    os.environ.update(env)
    sys.argv = command[command.index("-m") + 1 :]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    if "forkserver" in multiprocessing.get_all_start_methods():
        from jupyter_client.provisioning import local_provisioner

        local_provisioner.launch_kernel = _Kernel
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
