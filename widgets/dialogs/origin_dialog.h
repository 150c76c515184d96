#pragma once

#include "session/session.h"

class QWidget;

namespace thalweg {

/// Asks for the project's origin, and sets it in one undo step. `viewCentre` is offered for it.
void askForOrigin(Session& session, Point viewCentre, QWidget* parent);

} // namespace thalweg
