#pragma once

class QWidget;

namespace thalweg {

/// Opens the manual that is installed with the program, in a window of its own.
void showManual(QWidget& window);

} // namespace thalweg
