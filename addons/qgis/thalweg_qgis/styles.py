# SPDX-License-Identifier: GPL-3.0-or-later
"""The layers that a bake loads, and how each is drawn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from qgis import core
from qgis.PyQt.QtGui import QColor

SPEED_COLOURS = ("#ffffff", "#fee08b", "#f46d43", "#a50026")


def style_depth(layer: Any) -> None:
    deepest = max(layer.dataProvider().bandStatistics(1, core.QgsRasterBandStats.Max).maximumValue, 0.1)
    ramp = core.QgsColorRampShader(0, deepest)
    stops = ((0, "#009ecae1"), (0.01, "#9ecae1"), (deepest / 3, "#3182bd"), (deepest, "#08306b"))
    ramp.setColorRampItemList([ramp.ColorRampItem(depth, QColor(colour), f"{depth:.2g} m") for depth, colour in stops])
    shader = core.QgsRasterShader(0, deepest)
    shader.setRasterShaderFunction(ramp)
    layer.setRenderer(core.QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader))


def style_velocity(layer: Any) -> None:
    """It is drawn as a flow map, with east in red and north in green. Still water and land are clear."""
    renderer = core.QgsMultiBandColorRenderer(layer.dataProvider(), 1, 2, -1)
    extremes = [layer.dataProvider().bandStatistics(band, core.QgsRasterBandStats.Min | core.QgsRasterBandStats.Max)
                for band in (1, 2)]
    fastest = max(0.1, *(max(each.maximumValue, -each.minimumValue) for each in extremes))
    for stretch in (renderer.setRedContrastEnhancement, renderer.setGreenContrastEnhancement):
        contrast = core.QgsContrastEnhancement(layer.dataProvider().dataType(1))
        contrast.setContrastEnhancementAlgorithm(core.QgsContrastEnhancement.StretchToMinimumMaximum)
        contrast.setMinimumValue(-fastest)
        contrast.setMaximumValue(fastest)
        stretch(contrast)
    for band in (1, 2):
        layer.dataProvider().setUserNoDataValue(band, [core.QgsRasterRange(0, 0)])
    layer.setRenderer(renderer)


def style_reaches(layer: Any) -> None:
    symbol = core.QgsLineSymbol.createSimple({"color": "#08519c", "width": "0.4"})
    layer.setRenderer(core.QgsSingleSymbolRenderer(symbol))
    # From close by, the water itself shows.
    layer.setScaleBasedVisibility(True)
    layer.setMaximumScale(10_000)


def style_arrows(layer: Any) -> None:
    symbol = core.QgsMarkerSymbol.createSimple({"name": "arrow", "outline_color": "#303030", "outline_width": "0.1"})
    symbol.setSizeUnit(core.QgsUnitTypes.RenderMapUnits)
    symbol.setDataDefinedSize(core.QgsProperty.fromExpression('0.55 * "spacing"'))
    symbol.setDataDefinedAngle(core.QgsProperty.fromField("heading"))
    limits = (0, 0.3, 1, 2, 100)
    classes = []
    for low, high, colour in zip(limits, limits[1:], SPEED_COLOURS):
        own = symbol.clone()
        own.setColor(QColor(colour))
        classes.append(core.QgsRendererRange(low, high, own, f"{low} to {high} m/s" if high < limits[-1] else f"Over {low} m/s"))
    layer.setRenderer(core.QgsGraduatedSymbolRenderer("speed", classes))


class Layer(NamedTuple):
    title: str
    source: str
    style: Callable[[Any], None]


LAYERS = {
    "VELOCITY": Layer("Velocity", "velocity.tif", style_velocity),
    "DEPTH": Layer("Depth", "depth.tif", style_depth),
    "REACHES": Layer("Reaches", "network.gpkg|layername=reaches", style_reaches),
    "ARROWS": Layer("Flow", "arrows.gpkg", style_arrows),
}


class Styler(core.QgsProcessingLayerPostProcessorInterface):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def postProcessLayer(self, layer: Any, context: Any, _feedback: Any) -> None:
        layer.setName(LAYERS[self._name].title)
        LAYERS[self._name].style(layer)
        layer.triggerRepaint()
        # QGIS loads the layers in the order of their paths, which puts the arrows lowest.
        for own in context.project().mapLayers().values():
            if own.source().endswith(LAYERS["ARROWS"].source):
                raise_to_top(own, context.project().layerTreeRoot())
        if self._name == "VELOCITY" and (node := context.project().layerTreeRoot().findLayer(layer)) is not None:
            node.setItemVisibilityChecked(False)


def raise_to_top(layer: Any, root: Any) -> None:
    if (node := root.findLayer(layer)) is not None:
        node.parent().insertChildNode(0, node.clone())
        node.parent().removeChildNode(node)


# QGIS does not keep a post-processor's Python half alive.
_stylers: list[Styler] = []


def load_on_completion(name: str, source: str, context: Any) -> None:
    _stylers.append(Styler(name))
    context.addLayerToLoadOnCompletion(source, context.LayerDetails(LAYERS[name].title, context.project(), name))
    context.layerToLoadOnCompletionDetails(source).setPostProcessor(_stylers[-1])
