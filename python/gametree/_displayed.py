"""How results appear in a notebook."""


class Displayed:
    """A result that shows itself as tables in a notebook."""

    def _repr_html_(self) -> str:
        from ._output.reports import report
        from ._output.tables import to_html

        return to_html(report(self))
