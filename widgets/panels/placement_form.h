#pragma once

#include "session/session.h"

class QWidget;

namespace thalweg {

/// Fields for the position of whatever is selected on the map, and for turning it. It hides while
/// nothing is.
QWidget* makePlacementForm(Session& session);

} // namespace thalweg
