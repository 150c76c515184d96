#pragma once

#include <QWidget>

namespace thalweg {

class Session;
class ToolDriver;

/// The name, hint and options of the tool in use.
QWidget* makeToolPanel(ToolDriver& driver, Session& session);

} // namespace thalweg
