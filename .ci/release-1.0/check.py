"""Holds this checkout to what release 1.0 did; see ../compatibility.

recording.tar.xz has what 1.0 made: the programs' classes, their stores, its public surface, and the facts that the
programs and calls gave. Each of those facts must be given again today.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import calls

HERE = Path(__file__).resolve().parent
RECORDING = HERE / "recording.tar.xz"
AGENTS = ("OpenAiAgent", "LangChain4jAgent", "SpringAgent")
DATABASE = os.environ["LARCH_TEST_DATABASE"]
SCHEMAS = ("closed", "killed", "unpurged")


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def jdk(tool: str) -> str:
    return f"{os.environ['JAVA_HOME']}/bin/{tool}" if os.environ.get("JAVA_HOME") else tool


def postgres(tool: str, *arguments: str | Path) -> str:
    return run(tool, *arguments, DATABASE.removeprefix("jdbc:"))


class Release:
    """A checkout's launcher and jars."""

    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.larch = checkout / "larch"
        run(self.larch, "--version")
        classpath = ("dependency:build-classpath", "-Dmdep.includeScope=runtime", "-Dmdep.outputFile=target/classpath")
        run(
            "mvn",
            "-B",
            "-q",
            "-Dquick",
            "-Dmaven.test.skip",
            "-pl",
            "examples",
            "-am",
            "package",
            *classpath,
            cwd=checkout,
        )
        self.engine = f"{checkout}/cli/target/launcher/lib/*"
        self.frameworks = (checkout / "examples/target/classpath").read_text().strip()

    def program(self, work: Path, name: str, *arguments: str | Path) -> list[str]:
        jars = self.frameworks if name in ("LangChain4jAgent", "SpringAgent") else self.engine
        flags = (f"@{self.checkout}/examples/larch.flags", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        output = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]
        if name == "LangChain4jAgent":  # Logback would write among the facts.
            output.append(f"-Dlogback.configurationFile={self.checkout}/examples/src/main/resources/logback.xml")
        printed = run(jdk("java"), *flags, *output, "-cp", f"{work}/classes:{jars}", name, *arguments)
        return [f"{name} {line}" for line in printed.splitlines()]

    def facts(self, work: Path) -> Iterator[str]:
        """Changes the stores, in the folder and in the database."""
        [surface] = [*self.checkout.glob("checks/surface.txt"), *self.checkout.glob("support/checks/surface.txt")]
        yield from (f"surface {line}" for line in surface.read_text().splitlines())
        yield from self.program(work, "Stores", "read", work / "stores", DATABASE)
        for agent in AGENTS:
            yield from self.program(work, agent, work / "stores" / agent, "Which city did I move to?")
        yield f"files with forgotten text: {[str(file.relative_to(work)) for file in unpurged(work)]}"
        for way in (calls.command_line, calls.http, calls.mcp):
            yield from way(self.larch, work)


def unpurged(work: Path) -> list[Path]:
    return [file for file in work.glob("stores/**/*") if file.is_file() and b"quetzal" in file.read_bytes()]


def record(old: Release, work: Path) -> None:
    made = work / "made"
    sources = sorted((HERE / "programs").glob("*.java"))
    jars = f"{old.engine}:{old.frameworks}"
    run(
        jdk("javac"),
        "--release",
        "17",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-cp",
        jars,
        "-d",
        made / "classes",
        *sources,
    )
    postgres("psql", "-Xq", "-c", ";".join(f"CREATE SCHEMA {schema}" for schema in SCHEMAS))
    old.program(made, "Stores", "write", made / "stores", DATABASE)
    for agent in AGENTS:
        old.program(made, agent, made / "stores" / agent, "I moved to Lisbon in March.")
    dump = postgres("pg_dump", "--no-owner", *(f"--schema={schema}" for schema in SCHEMAS))
    assert unpurged(made), "No purge is pending in a directory."
    assert b"quetzal".hex() in dump, "No purge is pending in the database."
    # Older versions of psql lack these two commands.
    kept = (line for line in dump.splitlines(True) if not line.startswith(("\\restrict", "\\unrestrict")))
    (made / "database.sql").write_text("".join(kept))

    copy = Path(shutil.copytree(made, work / "copy"))
    (made / "facts.txt").write_text("\n".join(dict.fromkeys(old.facts(copy))), "utf-8")
    with tarfile.open(RECORDING, "w:xz") as recording:
        recording.add(made, ".")


def check(today: Release, work: Path) -> None:
    run("tar", "-xJf", RECORDING, "--no-same-owner", "-C", work)
    postgres("psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", work / "database.sql")
    recorded = (work / "facts.txt").read_text("utf-8").splitlines()
    given = list(today.facts(work))
    lost = [fact for fact in recorded if fact not in given]
    if lost or not recorded:
        (HERE.parents[1] / "target").mkdir(exist_ok=True)
        (HERE.parents[1] / "target/facts.txt").write_text("\n".join(given), "utf-8")
        sys.exit("\n".join(["These held in release 1.0. What holds today is in target/facts.txt.", *lost]))
    print(f"compatibility: all {len(recorded)} facts of release 1.0 hold")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        match sys.argv[1:]:
            case []:
                check(Release(HERE.parents[1]), Path(folder))
            case ["--record", checkout]:
                record(Release(Path(checkout).resolve()), Path(folder))
            case _:
                sys.exit("Usage: .ci/compatibility [--record CHECKOUT]")
