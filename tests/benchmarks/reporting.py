"""How every benchmark prints a figure beside its target."""


def report(figure, target, met):
    print(f"{figure:76} target {target:16} {'met' if met else 'MISSED'}", flush=True)


def report_at_most(name, value, target, unit="ms"):
    report(f"{name}: {value:.4g} {unit}", f"{target} {unit}", value <= target)
