"""Builds the guest from Debian 12's packages, and boots it."""

import lzma
import re
import shutil
import subprocess
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

INSIDE = Path(__file__).with_name("inside")
# In the order in which they are loaded. Some kernels have some of them built in.
MODULES = """virtio_ring virtio virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci virtio_mmio
virtio_blk soundcore snd snd-timer snd-pcm syscopyarea sysfillrect sysimgblt fb_sys_fops
vfb ev3card"""
PROGRAMS = ("busybox-static", "alsa-utils", "kbd", "libc-bin", "zlib1g")
NEEDLESS = ("test", "tests", "idlelib", "tkinter", "lib2to3", "config-*", "site-packages", "*.pyc")
# Each instruction takes 2 ** 5 ns, whatever the computer's load. That is about a brick's speed.
QEMU = "-m 512 -display none -monitor none -nic none -no-reboot -icount shift=5,sleep=off"
BOOT = (
    "quiet mitigations=off nosoftlockup rcupdate.rcu_cpu_stall_suppress=1 cryptomgr.notests "
    "init_on_alloc=0 panic=-1 audit=0 lsm=none preempt=full tsc=reliable no_timer_check"
)


@dataclass(frozen=True)
class Kind:
    kernel: str  # Debian's flavour
    kernel_architecture: str
    architecture: str
    qemu: str
    console: str
    make: str = ""


PC = Kind("amd64", "amd64", "amd64", "x86_64 -vga none -device virtio-blk-pci,drive=d", "ttyS0")
# This guest runs armel programs, as a brick does. Its Python is Debian's, since we have no 3.5.3
# for armel.
ARM = Kind(
    "armmp",
    "armhf",
    "armel",
    "arm -M virt,highmem=off -device virtio-blk-device,drive=d",
    "ttyAMA0",
    "ARCH=arm CROSS_COMPILE=arm-linux-gnueabi- CC=arm-linux-gnueabi-gcc",
)


def _run(*argv: object, cwd: Path | None = None) -> str:
    return subprocess.check_output(list(map(str, argv)), cwd=cwd, text=True)


def _archive(folder: Path) -> bytes:
    return subprocess.check_output("find . | cpio -o -H newc --quiet", shell=True, cwd=folder)


class Packages:
    """apt with a state of its own, in which nothing is installed."""

    def __init__(self, folder: Path, architecture: str) -> None:
        self._folder = folder = folder / f"apt-{architecture}"
        for part in ("lists/partial", "archives/partial"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        (folder / "status").touch()
        self._options = [
            *(f"-oAPT::{it}={architecture}" for it in ("Architecture", "Architectures")),
            *(f"-oDir::{it}={folder}" for it in ("State", "Cache")),
            f"-oDir::State::status={folder}/status",
            "-oAPT::Sandbox::User=root",
        ]
        _run("apt-get", *self._options, "update")

    def kernel_version(self, flavour: str) -> str:
        needs = _run("apt-cache", *self._options, "depends", f"linux-image-{flavour}")
        return str(re.findall(rf"Depends: linux-image-(\S+)-{flavour}", needs)[0])

    def unpack(self, to: Path, alone: list[str], with_needs: list[str]) -> None:
        archives = self._folder / "archives"
        _run("apt-get", *self._options, "install", "-dy", "--no-install-recommends", *with_needs)
        if alone:
            _run("apt-get", *self._options, "download", *alone, cwd=archives)
        to.mkdir(parents=True, exist_ok=True)
        for package in archives.glob("*.deb"):
            _run("dpkg-deb", "-x", package, to)
            package.unlink()


class Guest:
    def __init__(self, kind: Kind, python_35: Path, cache: Path) -> None:
        self._kind = kind
        self._kernel, self._root = cache / "kernel", cache / "root.cpio"
        if not self._root.exists():
            work = cache / "work"
            shutil.rmtree(work, ignore_errors=True)
            self._build_kernel(work, work / "root/modules")
            self._build_root(work, work / "root", python_35)
            self._root.write_bytes(_archive(work / "root"))
            shutil.rmtree(work)

    def _build_kernel(self, work: Path, modules: Path) -> None:
        kind, tree, card = self._kind, work / "linux", work / "linux/card"
        packages = Packages(work, kind.kernel_architecture)
        version = packages.kernel_version(kind.kernel)
        parts = (f"image-{version}-{kind.kernel}", f"headers-{version}-{kind.kernel}")
        packages.unpack(tree, [f"linux-{it}" for it in (*parts, f"headers-{version}-common")], [])
        headers = tree / f"usr/src/linux-{parts[1]}"
        makefile = headers / "Makefile"
        makefile.write_text(makefile.read_text().replace("/usr/src", f"{tree}/usr/src"))
        if kind.make:
            (headers / ".kernelvariables").write_text("")  # Debian's file names another compiler
        (tree / "usr/lib").mkdir(exist_ok=True)
        (tree / "usr/lib/linux-kbuild-6.1").symlink_to("/usr/lib/linux-kbuild-6.1")
        card.mkdir()
        shutil.copy(INSIDE / "ev3card.c", card)
        (card / "Kbuild").write_text("obj-m := ev3card.o\n")
        options = [*kind.make.split(), "CONFIG_DEBUG_INFO_BTF_MODULES="]
        _run("make", "-C", headers, f"M={card}", *options, "modules")
        modules.mkdir(parents=True)
        found = {path.stem: path for path in tree.rglob("*.ko")}
        for place, name in enumerate(it for it in MODULES.split() if it in found):
            shutil.copy(found[name], modules / f"{place:02}-{name}.ko")
        image = next(tree.glob("boot/vmlinuz-*")).read_bytes()
        if kind is PC:  # unpacked here, since the guest would take minutes over it
            image = lzma.LZMADecompressor().decompress(image[image.index(b"\xfd7zXZ\0") :])
        self._kernel.write_bytes(image)

    def _build_root(self, work: Path, root: Path, python_35: Path) -> None:
        python = [] if self._kind is PC else ["python3"]
        packages = Packages(work, self._kind.architecture)
        packages.unpack(root, ["console-setup-linux"], [*PROGRAMS, *python])
        for folder in ("doc", "man", "locale", "sounds"):
            shutil.rmtree(root / "usr/share" / folder, ignore_errors=True)
        library = find_spec("ev3dev2")
        assert library
        assert library.origin
        site = root / "usr/lib/python3/dist-packages"
        if self._kind is PC:
            prefix, standard = python_35.resolve().parents[1], root / "usr/lib/python3.5"
            shutil.copy(python_35, root / "usr/bin/python3")
            shutil.copy(prefix / "lib/libpython3.5m.so.1.0", root / "usr/lib")
            shutil.copytree(
                prefix / "lib/python3.5", standard, ignore=shutil.ignore_patterns(*NEEDLESS)
            )
            site = standard / "site-packages"
        ignore = shutil.ignore_patterns("fonts", "__pycache__")
        shutil.copytree(Path(library.origin).parent, site / "ev3dev2", ignore=ignore)
        if self._kind is PC:
            _run(python_35, "-m", "compileall", "-q", site.parent)

    def run(self, overlay: Path, out: Path) -> None:
        """Boot with `overlay` laid over the root. What the guest kept ends up in `out`."""
        for name in ("init", "player.py"):
            shutil.copy(INSIDE / name, overlay)
        initrd, disk = overlay.with_name("initrd"), overlay.with_name("disk")
        initrd.write_bytes(self._root.read_bytes() + _archive(overlay))
        disk.write_bytes(bytes(32 << 20))
        _run(
            *f"qemu-system-{self._kind.qemu} {QEMU}".split(),
            *("-kernel", self._kernel, "-initrd", initrd, "-serial", f"file:{out / 'console'}"),
            *("-drive", f"file={disk},format=raw,if=none,id=d"),
            *("-append", f"console={self._kind.console} {BOOT}"),
        )
        _run("tar", "-xmf", disk, "-C", out)
