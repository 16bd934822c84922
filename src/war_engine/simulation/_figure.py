"""A figure that a notebook shows once. Importing this needs Matplotlib."""

from matplotlib import pyplot
from matplotlib.figure import Figure


class ShownOnce(Figure):
    """A notebook shows a cell's last value, and then every figure that pyplot still has open."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        if "inline" in pyplot.get_backend():  # Anywhere else, closing would take a window away.
            pyplot.close(self)
        return {}  # The notebook draws it in its usual way.
