# SPDX-License-Identifier: GPL-3.0-or-later
"""The provider's algorithms. Each writes its layers out as QGIS has them, and runs Thalweg's command line."""

import re
import shlex
from pathlib import Path
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig
from qgis import core
from qgis.PyQt.QtCore import QProcess

from . import styles

PROGRAM_SETTING = "THALWEG_PROGRAM"
BAR_CELLS = 40


def program() -> Path:
    return Path(ProcessingConfig.getSetting(PROGRAM_SETTING) or "thalweg")


def run_thalweg(words: list[str], feedback: Any) -> None:
    process = QProcess()
    process.start(str(program()), words)
    if not process.waitForStarted():
        raise core.QgsProcessingException(f"{program()} did not run. Set it under Options > Processing > Providers > Thalweg.")
    said = b""
    while process.state() != QProcess.NotRunning:
        process.waitForFinished(100)
        said += bytes(process.readAllStandardError())
        feedback.setProgress(100 * sum(map(len, re.findall(rb"Baking \[(#*)", said)[-1:])) / BAR_CELLS)
        if feedback.isCanceled():
            process.terminate()
    lines = [line for line in said.decode().splitlines() if not line.startswith("Baking [")]
    if process.exitStatus() != QProcess.NormalExit or process.exitCode() != 0:
        raise core.QgsProcessingException(lines[-1].removeprefix("thalweg: ") if lines else "Thalweg ended with no message.")
    for line in lines:
        (feedback.pushWarning if line.startswith("warning: ") else feedback.pushInfo)(line.removeprefix("warning: "))


class RiverAlgorithm(core.QgsProcessingAlgorithm):
    def createInstance(self) -> Any:
        return type(self)()

    def add_sources(self) -> None:
        self.addParameter(core.QgsProcessingParameterFeatureSource(
            "RIVERS", "Rivers", [core.QgsProcessing.TypeVectorLine, core.QgsProcessing.TypeVectorPolygon]))
        self.addParameter(core.QgsProcessingParameterFeatureSource(
            "WATER", "Lakes and mapped banks", [core.QgsProcessing.TypeVectorPolygon], optional=True))
        self.addParameter(core.QgsProcessingParameterRasterLayer("DEM", "Terrain", optional=True))
        for name, label in (("DISCHARGE", "Discharge field"), ("WIDTH", "Width field")):
            self.addParameter(core.QgsProcessingParameterField(name, label, parentLayerParameterName="RIVERS", optional=True))
        more = core.QgsProcessingParameterString("FLAGS", "More flags, such as --discharge-unit cfs", optional=True)
        more.setFlags(more.flags() | core.QgsProcessingParameterDefinition.FlagAdvanced)
        self.addParameter(more)

    def source_words(self, parameters: dict[str, Any], context: Any, folder: Path) -> list[str]:
        """Copies the layers into a folder, with their selections, filters, unsaved edits and the CRS that QGIS gives them."""
        words = []
        for name in ("RIVERS", "WATER"):
            if (source := self.parameterAsSource(parameters, name, context)) is not None:
                words.append(str(folder / f"{name.lower()}.gpkg"))
                copy_features(source, words[-1], context)
        if (dem := self.parameterAsRasterLayer(parameters, "DEM", context)) is not None:
            if dem.providerType() != "gdal" or not Path(dem.source()).is_file():
                raise core.QgsProcessingException(f"{dem.name()} is not a file. Export it as a GeoTIFF first.")
            words += ["--dem", dem.source()]
        for name in ("DISCHARGE", "WIDTH"):
            if field := self.parameterAsString(parameters, name, context):
                words.append(f"--{name.lower()}-field={field}")
        return words + shlex.split(self.parameterAsString(parameters, "FLAGS", context))


def copy_features(source: Any, path: str, context: Any) -> None:
    options = core.QgsVectorFileWriter.SaveVectorOptions()
    # A layer's own "fid" need not be unique.
    options.driverName, options.layerOptions = "GPKG", ["FID=thalweg_row"]
    writer = core.QgsVectorFileWriter.create(path, source.fields(), core.QgsWkbTypes.multiType(source.wkbType()),
                                             source.sourceCrs(), context.transformContext(), options)
    # Thalweg repairs what QGIS would refuse as invalid.
    features = source.getFeatures(core.QgsFeatureRequest(), core.QgsProcessingFeatureSource.FlagSkipGeometryValidityChecks)
    if writer.hasError() or not writer.addFeatures(features):
        raise core.QgsProcessingException(f"{source.sourceName()} cannot be copied: {writer.errorMessage()}")


class Bake(RiverAlgorithm):
    def name(self) -> str:
        return "bake"

    def displayName(self) -> str:
        return "Bake the flow"

    def shortHelpString(self) -> str:
        return ("Works out the water's speed and depth from rivers' centre lines or outlines, and loads them with arrows for "
                "the flow. Thalweg knows the usual fields of discharge and width, and estimates what is missing.")

    def initAlgorithm(self, _configuration: Any = None) -> None:
        self.add_sources()
        self.addParameter(core.QgsProcessingParameterNumber(
            "PIXEL_SIZE", "Pixel size, in metres", core.QgsProcessingParameterNumber.Double, optional=True, minValue=0))
        self.addParameter(core.QgsProcessingParameterExtent("EXTENT", "Region", optional=True))
        self.addParameter(core.QgsProcessingParameterFolderDestination("OUTPUT", "Folder"))
        for name, layer in styles.LAYERS.items():
            kind = core.QgsProcessingOutputRasterLayer if ".tif" in layer.source else core.QgsProcessingOutputVectorLayer
            self.addOutput(kind(name, layer.title))

    def processAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> dict[str, str]:
        folder = Path(self.parameterAsString(parameters, "OUTPUT", context))
        words = self.source_words(parameters, context, Path(core.QgsProcessingUtils.generateTempFilename("layers")).parent)
        if metres := self.parameterAsDouble(parameters, "PIXEL_SIZE", context):
            words += ["--pixel-size", str(metres)]
        if parameters.get("EXTENT"):
            box = self.parameterAsExtent(parameters, "EXTENT", context, core.QgsCoordinateReferenceSystem("EPSG:4326"))
            words += ["--clip", *map(str, (box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()))]
        run_thalweg(["bake", *words, "--preset", "gis", "-o", str(folder)], feedback)
        results = {name: str(folder / layer.source) for name, layer in styles.LAYERS.items()}
        for name, source in results.items():
            styles.load_on_completion(name, source, context)
        return {"OUTPUT": str(folder), **results}


class OpenInThalweg(RiverAlgorithm):
    def name(self) -> str:
        return "open"

    def displayName(self) -> str:
        return "Open in Thalweg"

    def shortHelpString(self) -> str:
        return ("Makes a Thalweg project of some layers, and opens it in Thalweg's editor. If the project is there already, its "
                "rivers are read again and its hand edits are kept.")

    def initAlgorithm(self, _configuration: Any = None) -> None:
        self.add_sources()
        self.addParameter(core.QgsProcessingParameterFileDestination("OUTPUT", "Project", "Thalweg projects (*.thalweg)"))

    def processAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> dict[str, str]:
        project = Path(self.parameterAsFileOutput(parameters, "OUTPUT", context))
        layers = project.with_name(project.stem + "_layers")
        layers.mkdir(parents=True, exist_ok=True)
        command = ["reimport", str(project)] if project.exists() else ["import"]
        run_thalweg([*command, *self.source_words(parameters, context, layers), "-o", str(project)], feedback)
        if not QProcess.startDetached(str(program().with_stem("thalweg-studio")), [str(project)]):
            raise core.QgsProcessingException(f"The project is written, but {program().with_stem('thalweg-studio')} did not run.")
        return {"OUTPUT": str(project)}
