"""Installs the plugin from its zip in a running QGIS, uses it, and writes what it found. QGIS runs this with --code."""

import json
import os
import traceback
from pathlib import Path

import processing
import pyplugin_installer
from processing.core.ProcessingConfig import ProcessingConfig
from qgis import core
from qgis.PyQt.QtCore import QSize, QTimer
from qgis.utils import iface

FOLDER = Path(os.environ["THALWEG_TEST_FOLDER"])


def use():
    plan = json.loads((FOLDER / "plan.json").read_text())
    pyplugin_installer.instance().installFromZipFile(plan["zip"])
    ProcessingConfig.setSettingValue("THALWEG_PROGRAM", plan["program"])
    rivers = core.QgsVectorLayer(plan["rivers"])
    # The bake is of an edit that has not been saved.
    rivers.startEditing()
    rivers.changeAttributeValue(next(rivers.getFeatures()).id(), rivers.fields().indexOf("discharge"), 20)
    sources = {"RIVERS": rivers, "DEM": plan["dem"], "FLAGS": "--set channel.naturalness=0"}
    processing.runAndLoadResults("thalweg:bake", {**sources, "OUTPUT": str(FOLDER / "the bake")})
    root = core.QgsProject.instance().layerTreeRoot()
    settings = core.QgsMapSettings()
    settings.setLayers([node.layer() for node in root.findLayers() if node.isVisible()])
    settings.setOutputSize(QSize(600, 400))
    settings.setExtent(core.QgsRectangle(*plan["view"]))
    job = core.QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    job.renderedImage().save(str(FOLDER / "map.png"))
    [arrows] = core.QgsProject.instance().mapLayersByName("Flow")
    found = {"layers": [node.name() for node in root.findLayers()],
             "menu": [action.text() for action in iface.pluginMenu().actions()],
             "arrows": [[*each.geometry().asPoint(), each["heading"], each["speed"]] for each in arrows.getFeatures()]}
    processing.run("thalweg:open", {**sources, "OUTPUT": str(FOLDER / "opened.thalweg")})
    try:
        processing.run("thalweg:bake", {**sources, "FLAGS": "--width-field nothing", "OUTPUT": str(FOLDER / "bad")})
    except core.QgsProcessingException as error:
        found["error"] = str(error)
    return found


def main():
    try:
        found = use()
    except Exception:
        found = {"fault": traceback.format_exc()}
    (FOLDER / "found.json").write_text(json.dumps(found))
    os._exit(0)


QTimer.singleShot(0, main)
