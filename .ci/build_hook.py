"""Compiles the kernels whenever the package is built or installed. pyproject.toml names it."""

import shutil
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class KernelHook(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from studio.base.kernels.loader import BUILT, STUDIO, all_kernels, build
        from studio.base.kernels.machine import LEVELS, best_level

        if version == "editable":
            # The checkout runs where it lies, so it needs code for this CPU alone.
            shutil.rmtree(BUILT, ignore_errors=True)
            BUILT.mkdir()
            build(all_kernels(), [best_level()], BUILT)
            return
        self._scratch = tempfile.TemporaryDirectory()
        build(all_kernels(), LEVELS, Path(self._scratch.name))
        place = BUILT.relative_to(STUDIO.parent).as_posix()
        build_data["force_include"][self._scratch.name] = place
        # Machine code for one kind of system, which calls nothing of Python's.
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{next(iter(platform_tags()))}"

    def finalize(self, version, build_data, artifact_path):
        if version != "editable":
            self._scratch.cleanup()
