"""Builds the Cython core, then uses it to compile the bundled word lists."""

import os
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("dawg_solver/_core")
LISTS = {name: [f"lexicons/{name}.txt"] for name in ("english", "moby", "common", "offensive")}
LISTS["modern"] = [*LISTS["english"], "lexicons/modern-additions.txt"]
ASAN = os.environ.get("DAWG_SOLVER_SANITIZE")  # the path of its runtime, as scripts/test sets it
SANITIZE = bool(ASAN)
JOBS = min(os.cpu_count() or 1, 8)

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
    "binding": False,  # plain method descriptors are faster to call
    "auto_pickle": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",  # so that inspect.signature and help work
}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

COMPILE_LIST = """
import sys
from pathlib import Path
package_root, target, *sources = sys.argv[1:]
sys.path.insert(0, package_root)
from dawg_solver import Lexicon
with open("lexicons/weights.tsv", encoding="utf-8") as lines:
    weights = {word: float(weight) for weight, *words in map(str.split, lines) for word in words}
words = [word for source in sources for word in Path(source).read_text("utf-8").split()]
weighted = not weights.keys().isdisjoint(words)
Lexicon.from_words(words, weights=weights if weighted else None).save(target)
"""


class BuildCoreAndLexicons(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or JOBS

    def build_extension(self, extension: Extension) -> None:
        # Set here, since a user's CFLAGS replace Python's own optimisation flags.
        if SANITIZE:
            extension.extra_compile_args = ["-O1", "-g1", "-fno-wrapv", *SANITIZERS]
            extension.extra_link_args = SANITIZERS
        elif self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = ["/O2"]
        else:
            extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(extension)

    def run(self) -> None:
        super().run()
        root = "." if self.inplace else self.build_lib
        environment = os.environ | ({"LD_PRELOAD": ASAN} if ASAN else {})
        for sources, target in zip(LISTS.values(), self.lexicon_paths(root), strict=True):
            target.parent.mkdir(parents=True, exist_ok=True)
            command = [sys.executable, "-Bc", COMPILE_LIST, root, target, *sources]
            subprocess.run(command, check=True, env=environment)

    def lexicon_paths(self, root: str) -> list[Path]:
        return [Path(root, "dawg_solver/data/lexicons", f"{name}.dawg") for name in LISTS]

    def get_output_mapping(self) -> dict[str, str]:
        """Tell a strict editable install where the compiled lexicons are."""
        pairs = zip(self.lexicon_paths(self.build_lib), self.lexicon_paths("."), strict=True)
        lexicons = {str(built): str(here) for built, here in pairs} if self.inplace else {}
        return super().get_output_mapping() | lexicons


extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[source.parent.as_posix(), (CORE / "base").as_posix()],
        depends=[header.as_posix() for header in sorted(CORE.rglob("*.h"))],
        define_macros=[("CYTHON_CLINE_IN_TRACEBACK", "0")],
    )
    for source in sorted(CORE.rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        compiler_directives=DIRECTIVES,
        build_dir="build/sanitized-c" if SANITIZE else "build/c",
    ),
    cmdclass={"build_ext": BuildCoreAndLexicons},
)
