"""hyperray doctor: the back ends and extras of this machine, and how to cure the rest."""

import contextlib

from hyperray.cli import options
from hyperray.core.errors import HyperrayError, install_extra
from hyperray.core.extras import EXTRAS, missing_modules
from hyperray.core.threads import thread_count
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.gpu.apis import GPU_APIS, list_gpus, open_gpu
from hyperray.render.backends.gpu.trial import require_agreement
from hyperray.render.backends.registry import BACKENDS, automatic_choice, check_choice


def doctor(gpu: options.Gpu = None, as_json: options.AsJson = False) -> None:
    """Say which back ends and extras work here, and how to get the others."""
    check_choice("auto", gpu)
    gpus, backends = _gpus(), {}
    if not as_json:
        rows = [f"  {each['number']}  {each['name']} ({each['kind']})" for each in gpus]
        print(
            "\n".join(["GPUs, by their numbers for --gpu", *(rows or ["  none"]), ""]), flush=True
        )
    for name in BACKENDS:
        backends[name] = _examine(name, gpu)
        if not as_json:
            print(_describe(name, backends[name]), flush=True)
    auto = None
    with contextlib.suppress(HyperrayError):  # the reasons are those of the back ends
        auto = automatic_choice(gpu)
    missing = {name: missing_modules(name) for name in EXTRAS}
    if as_json:
        extras = {name: {"available": not lack, "missing": lack} for name, lack in missing.items()}
        options.print_json({"gpus": gpus, "backends": backends, "auto": auto, "extras": extras})
        return
    print(f"auto picks {auto or 'nothing'}.\n\nextras")
    for name, (purpose, _) in EXTRAS.items():
        print(f"  {name:<11}{'missing' if missing[name] else 'installed':<11}{purpose}")
    if any(missing.values()):
        print(f"To get one, {install_extra('NAME')}")


def _gpus() -> list[dict[str, object]]:
    try:
        return [{"number": number, **gpu._asdict()} for number, gpu in enumerate(list_gpus())]
    except HyperrayError:  # which each back end then reports
        return []


def _examine(name: str, gpu: int | None) -> dict[str, str | bool]:
    about = {"method": "our BVH, traced in SIMD tiles"}
    if name in GPU_APIS:
        about = {"method": GPU_APIS[name].method, "has_run_on": GPU_APIS[name].has_run_on}
    try:
        if name == "cpu":
            return {"available": True, "device": CpuBackend(thread_count(None)).device, **about}
        with contextlib.closing(open_gpu(name, 1, gpu)) as backend:
            require_agreement(backend)
            software = backend.session.is_software
            return {"available": True, "device": backend.device, "software": software, **about}
    except HyperrayError as error:
        # Our messages give the cure after their last semicolon.
        cure = str(error).rpartition("; ")[2]
        return {"available": False, "reason": str(error), "cure": cure, **about}


def _describe(name: str, report: dict[str, str | bool]) -> str:
    rows = {"method": report["method"]}
    if report["available"]:
        rows["device"] = report["device"]
    else:
        rows |= {"reason": str(report["reason"]).removesuffix(f"; {report['cure']}")}
        rows |= {"cure": report["cure"]}
    if report.get("software"):
        rows["note"] = "a software driver, slower than cpu, so auto passes it over"
    if "has_run_on" in report:
        rows["tested on"] = report["has_run_on"]
    heading = f"{name}: {'available' if report['available'] else 'not available'}"
    return "\n".join([heading, *(f"  {label:<10} {text}" for label, text in rows.items()), ""])
