"""The manual's array job, on a Slurm of one node that runs only for this test."""

import contextlib
import getpass
import json
import os
import re
import socket
import subprocess
import time
import unittest
from pathlib import Path

import scene

# Shard 3 is killed the first time that it runs.
FLAKY_THALWEG = f"""#!/bin/sh
if [ "$SLURM_ARRAY_TASK_ID" = 3 ] && mkdir killed 2>/dev/null; then kill -9 $$; fi
exec '{scene.THALWEG}' "$@"
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(is_so, seconds=300):
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, "Slurm did not get there."
        time.sleep(0.3)


@contextlib.contextmanager
def cluster(folder):
    """It takes only what is signed with a key of its own, and claims eight cores."""
    (folder / "key").write_bytes(os.urandom(128))
    (folder / "key").chmod(0o600)
    user, host = getpass.getuser(), socket.gethostname().split(".")[0]
    (folder / "slurm.conf").write_text("\n".join([
        "ClusterName=test", f"SlurmctldHost={host}(127.0.0.1)", f"SlurmUser={user}", f"SlurmdUser={user}",
        f"SlurmctldPort={free_port()}", f"SlurmdPort={free_port()}", f"AuthInfo=socket={folder}/munge",
        "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny", "SlurmdParameters=config_overrides",
        f"StateSaveLocation={folder}/state", f"SlurmdSpoolDir={folder}/spool", f"SlurmctldPidFile={folder}/control.pid",
        f"SlurmdPidFile={folder}/node.pid", "ProctrackType=proctrack/pgid", "SchedulerParameters=batch_sched_delay=0",
        "MailProg=/bin/true", f"NodeName={host} NodeAddr=127.0.0.1 CPUs=8", "PartitionName=all Nodes=ALL Default=YES", ""]))
    environment = {**os.environ, "SLURM_CONF": str(folder / "slurm.conf"), "PATH": f"{folder}:{os.environ['PATH']}:/usr/sbin"}
    munge = ["munged", "--foreground", "--force", f"--key-file={folder}/key", f"--socket={folder}/munge",
             f"--pid-file={folder}/munge.pid", f"--seed-file={folder}/seed"]
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((folder / "daemons.log").open("w"))
        for words in (munge, ["slurmctld", "-D"], ["slurmd", "-D"]):
            daemon = stack.enter_context(subprocess.Popen(words, env=environment, stdout=log, stderr=log))
            stack.callback(daemon.terminate)
            wait_until((folder / "munge").exists, 20)
        yield lambda script: scene.run("bash", "-ec", script, env=environment, cwd=folder)


class Slurm(unittest.TestCase):
    def test_a_failed_shard_is_run_again_and_the_merge_is_the_whole(self):
        folder = scene.SCRATCH / "slurm"
        folder.mkdir()
        (folder / "thalweg").write_text(FLAKY_THALWEG)
        (folder / "thalweg").chmod(0o755)
        manual = (scene.ROOT / "docs/baking.md").read_text()
        first, again = (block for block in re.findall(r"(?:^    .*\n)+", manual, re.M) if "sbatch" in block)
        scene.run(scene.THALWEG, "import", *scene.sources(), "--set", "export.max_speed=6", "--set", "export.tile_size=64",
                  "-o", folder / "big.thalweg")
        scene.run(scene.THALWEG, "bake", folder / "big.thalweg", "-o", folder / "whole")
        with cluster(folder) as shell:
            for script in (first, again):
                self.assertFalse((folder / "out").exists())
                shell(script)
                wait_until(lambda: shell("squeue --noheader") == "")
                self.assertEqual((folder / "shards/3/manifest.json").exists(), script == again)
        merged, whole = (json.loads(Path(folder, name, "manifest.json").read_text())["hashes"] for name in ("out", "whole"))
        self.assertEqual(merged, whole)
