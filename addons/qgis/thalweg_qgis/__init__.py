# SPDX-License-Identifier: GPL-3.0-or-later
"""Thalweg's plugin for QGIS: a Processing provider, and a button that opens the editor."""

from pathlib import Path
from typing import Any

import processing
from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QAction

from .algorithms import PROGRAM_SETTING, Bake, OpenInThalweg

ICON = str(Path(__file__).with_name("icon.svg"))


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "thalweg"

    def name(self) -> str:
        return "Thalweg"

    def icon(self) -> Any:
        return QIcon(ICON)

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        ProcessingConfig.addSetting(Setting(self.name(), PROGRAM_SETTING, "Thalweg's command line", "thalweg"))
        ProcessingConfig.readSettings()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(PROGRAM_SETTING)

    def loadAlgorithms(self) -> None:
        self.addAlgorithm(Bake())
        self.addAlgorithm(OpenInThalweg())


class Plugin:
    def __init__(self, interface: Any) -> None:
        self._interface = interface
        self._provider = Provider()
        self._action: Any = None

    def initProcessing(self) -> None:
        QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()
        self._action = QAction(QIcon(ICON), "Open in Thalweg…", self._interface.mainWindow())
        self._action.triggered.connect(lambda: processing.execAlgorithmDialog("thalweg:open"))
        self._interface.addPluginToMenu("&Thalweg", self._action)
        self._interface.addToolBarIcon(self._action)

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self._provider)
        if self._action is not None:
            self._interface.removePluginMenu("&Thalweg", self._action)
            self._interface.removeToolBarIcon(self._action)


def classFactory(interface: Any) -> Plugin:
    return Plugin(interface)
