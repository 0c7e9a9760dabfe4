"""Finds what would keep a board from working, without touching its hardware."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from glowgrid._core.errors import shown
from glowgrid.board.config import Config
from glowgrid.board.controls.buttons import GpioControl
from glowgrid.board.controls.pads import DEVICES, Gamepad, InputControl
from glowgrid.board.displays.hats import SenseHat, find_sense_hat
from glowgrid.board.displays.hub75 import Hub75
from glowgrid.board.displays.pwm import RpiWs281x
from glowgrid.board.displays.spi import (
    BUFSIZ,
    LONGEST_TRANSFER,
    RAISE_BUFSIZ,
    SpiDriver,
    Ws2812,
    read_bufsiz,
)
from glowgrid.board.displays.wled import Wled
from glowgrid.board.drivers import TRY_THE_BROWSER, install_advice
from glowgrid.board.entries import DisplayEntry, Entry
from glowgrid.board.settings import ConfigError
from glowgrid.board.system import System

# The clock at which each model's core can be held. SPI's own clock is divided from it.
_STEADY_CLOCK = {"Zero": "250", "Zero 2": "250", "3": "250", "4": "500"}
_KERNEL_PINS = {
    "SPI": ("dev/spidev0.0", (7, 8, 9, 10, 11)),
    "I2C": ("dev/i2c-1", (2, 3)),
}


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "problem"]
    text: str


def examine(config: Config, system: System) -> Iterator[Finding]:
    if system.generation:
        yield Finding("ok", system.model)
    elif config.claims():
        elsewhere = "this is not a Raspberry Pi, and the advice is written for one"
        yield Finding("note", f"{elsewhere}; {TRY_THE_BROWSER}")
    entries: list[Entry] = [*config.displays, *config.controls]
    for entry in entries:
        for verdict, text in _examine_entry(entry, system):
            yield Finding(verdict, f"{entry.name}: {text}")
    clashes = list(config.clashes())
    yield from (Finding("problem", clash) for clash in clashes)
    if config.claims() and not clashes:
        yield Finding("ok", "no pin is claimed twice")


def _either(good: bool, if_so: str, if_not: str) -> Finding:
    return Finding("ok", if_so) if good else Finding("problem", if_not)


def _examine_entry(entry: Entry, system: System) -> Iterator[Finding]:
    device = entry.builtin
    for module in device.libraries if device else ():
        missing = f"{module} is not installed; {install_advice(module)}"
        yield _either(system.installed(module), f"{module} is installed", missing)
    match device:
        case None:
            yield Finding("ok", "its class loads")
        case SpiDriver():
            yield from _spi(device, system)
            if isinstance(device, Ws2812) and isinstance(entry, DisplayEntry):
                yield from _bufsiz(device, entry.build()[1].shape, system)
                yield from _core_clock(system)
        case RpiWs281x():
            if system.generation == "5":
                yield Finding("problem", 'rpi_ws281x knows no Pi 5; use type = "ws2812"')
            yield from _problems(system.obstacles_to_registers(device.uses_pwm))
        case Hub75():
            yield from _problems(device.obstacles(system))
            yield from _kernel_pins(device, system)
        case SenseHat():
            if path := find_sense_hat(system.root):
                yield _permission(path, "video", system)
            else:
                cure = f"reseat it, or add dtoverlay=rpi-sense to {system.boot_folder}/config.txt"
                yield Finding("problem", f"no Sense HAT is found; {cure}")
        case Wled():
            yield Finding("note", "DDP has no reply to check, so try it with glowgrid board test")
        case GpioControl():
            yield from _gpio(device, system)
        case InputControl():
            yield from _input_devices(device, system)


def _permission(path: Path, group: str, system: System) -> Finding:
    cure = f"run: sudo usermod -aG {group} $USER, and log in again"
    name = system.shown(path)
    return _either(system.usable(path), f"you may use {name}", f"you may not use {name}; {cure}")


def _spi(device: SpiDriver, system: System) -> Iterator[Finding]:
    if device.bus == 1 and system.generation not in (None, "5"):
        yield Finding("problem", "SPI 1 pauses within a frame; use spi-bus = 0")
    if system.exists(device.path):
        yield _permission(system.root / device.path.lstrip("/"), "spi", system)
    elif device.path != "/dev/spidev0.0" and system.exists("/dev/spidev0.0"):
        yield Finding("problem", f"there is no {device.path}; check spi-bus and spi-device")
    elif system.boot_settings.get("spi") == "on":
        yield Finding("problem", f"SPI is on in config.txt, but there is no {device.path}; reboot")
    else:
        yield Finding("problem", "SPI is off; run: sudo raspi-config nonint do_spi 0, and reboot")


def _bufsiz(device: Ws2812, shape: tuple[int, ...], system: System) -> Iterator[Finding]:
    bufsiz = read_bufsiz(system.root)
    if cause := device.why_split(shape, bufsiz):
        yield Finding("problem", cause.replace("/boot/firmware", system.boot_folder))
        return
    which = "bufsiz" if system.exists(BUFSIZ) else "the usual bufsiz"
    yield Finding("ok", f"a frame is {device.frame_bytes(shape)} bytes, and {which} is {bufsiz}")
    if device.room(shape, bufsiz) < device.latch_bytes:
        cure = RAISE_BUFSIZ.replace("/boot/firmware", system.boot_folder)
        if device.room(shape, LONGEST_TRANSFER) < device.latch_bytes:
            cure = "use fewer LEDs, or wled"
        yield Finding(
            "problem" if system.generation == "5" else "note",
            f"the {device.latch_bytes} bytes of low before a frame do not fit, and without them "
            f"a Pi 5 may show wrong colours; {cure}",
        )


def _core_clock(system: System) -> Iterator[Finding]:
    if system.generation == "5":
        yield Finding("note", "four-bit SPI is untried on a Pi 5; if it flickers, set spi-bits = 8")
    if wanted := _STEADY_CLOCK.get(system.generation or ""):
        boot = system.boot_settings
        least, most = "250", "400"
        if system.generation == "4":
            least, most = "200", "550" if boot.get("hdmi_enable_4kp60") == "1" else "500"
        least = boot.get("core_freq_min", least)
        most = boot.get("core_freq", boot.get("gpu_freq", most))
        lines = f"core_freq={wanted} and core_freq_min={wanted}"
        yield _either(
            most == least or "1" in (boot.get("force_turbo"), boot.get("core_freq_fixed")),
            "the core clock is steady",
            "the core clock varies, and the LEDs' timing with it; "
            f"put {lines} under [all] in {system.boot_folder}/config.txt, and reboot",
        )


def _problems(obstacles: Iterable[str]) -> list[Finding]:
    found = [Finding("problem", obstacle) for obstacle in obstacles]
    return found or [Finding("ok", "its library can reach the pins")]


def _kernel_pins(device: GpioControl | Hub75, system: System) -> Iterator[Finding]:
    for bus, (node, pins) in _KERNEL_PINS.items():
        taken = [str(pin) for pin, _ in device.pins if pin in pins]
        if taken and system.generation and system.exists(node):
            cure = f"choose other pins, or switch {bus} off in raspi-config"
            yield Finding("problem", f"GPIO {', '.join(taken)} is also claimed by {bus}; {cure}")


def _gpio(device: GpioControl, system: System) -> Iterator[Finding]:
    factory = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower()
    if factory == "lgpio":
        yield from _lgpio(system)
    else:
        pins = "mock pins" if factory == "mock" else f"{shown(factory)}, which is not checked"
        yield Finding("note", f"GPIOZERO_PIN_FACTORY chooses {pins}")
    if factory != "mock":
        yield from _kernel_pins(device, system)


def _lgpio(system: System) -> Iterator[Finding]:
    if system.installed("lgpio"):
        yield Finding("ok", "lgpio is installed")
        if not system.usable(folder := Path(os.environ.get("LG_WD", "")).absolute()):
            cure = "start glowgrid from a folder that you may write to"
            yield Finding("problem", f"lgpio cannot make its pipe in {folder}; {cure}")
    elif sys.platform != "linux":
        yield Finding("problem", "lgpio is not installed; it runs only on Linux")
    else:
        cures = []
        if not any(system.root.glob("usr/lib/python3*/dist-packages/lgpio*")):
            cures.append("lgpio is not installed; run: sudo apt install python3-lgpio")
        if system.venv_hides_system_packages():
            cures.append(
                "this venv hides the system's packages, and so its lgpio; "
                f"set include-system-site-packages = true in {system.prefix}/pyvenv.cfg"
            )
        other = "lgpio belongs to another Python; make the venv with /usr/bin/python3"
        yield from (Finding("problem", cure) for cure in cures or [other])
    if system.exists("dev/gpiochip0"):
        yield _permission(system.root / "dev/gpiochip0", "gpio", system)
    else:
        yield Finding("problem", "there is no /dev/gpiochip0, so this machine has no GPIO pins")


def _input_devices(device: InputControl, system: System) -> Iterator[Finding]:
    if system.installed("evdev"):
        try:
            device.bindings()
        except ConfigError as error:
            yield Finding("problem", str(error))
    nodes = sorted(system.root.glob(DEVICES.lstrip("/")))
    if not nodes:
        yield Finding("note", "no input device is plugged in; one is picked up when it is")
    else:
        # A desktop lets its user have the pads alone, and keeps the other devices locked.
        telling = max if isinstance(device, Gamepad) else min
        yield _permission(telling(nodes, key=system.usable), "input", system)
