"""Systems side by side, and accuracy against coverage, as a picture."""

from collections.abc import Sequence
from os import PathLike

from naturalli.errors import InputError, missing_extra
from naturalli.qa.evaluation import ExamScore


def plot(scores: Sequence[ExamScore], path: str | PathLike[str]) -> None:
    """Write both charts to one file, in the format that its suffix names: PNG, SVG or PDF."""
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise missing_extra("plots", "Plotting") from error
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    bars, curves = figure.subplots(1, 2)
    for row, score in enumerate(scores):
        accuracy, (low, high) = 100 * score.accuracy, score.interval
        errors = [[max(accuracy - 100 * low, 0)], [max(100 * high - accuracy, 0)]]
        bars.barh(score.system, accuracy, xerr=errors, capsize=3, color=f"C{row}")
        points = score.coverage
        covered, right = [100 * point.coverage for point in points], [100 * point.accuracy for point in points]
        curves.plot(covered, right, marker=".", color=f"C{row}", label=score.system)
    bars.invert_yaxis()
    bars.set(xlim=(0, 100), xlabel="accuracy (%), with its 95% interval")
    curves.set(xlim=(0, 102), xlabel="questions answered (%), most confident first", ylabel="accuracy (%)")
    curves.legend(fontsize="small")
    try:
        figure.savefig(path, dpi=120)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "its suffix names no picture format"
        raise InputError(f"cannot write the plot ({cause})", "Name a .png, .svg or .pdf file.", file=path) from error
