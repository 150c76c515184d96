#pragma once

// The selected lake or sea, as parameters for the inspector.

#include "panels/parameter_form.h"
#include "session/session.h"

namespace thalweg {

/// It is null unless the selected shore is that of a lake or a sea.
const WaterArea* selectedLake(const Session& session);

/// Fills the form. A level that was worked out, and not set, is shown as a placeholder.
void showLake(const Session& session, ParameterForm& form);

Change settingOfLake(const Session& session, const std::string& name, const ParameterValue& value);

} // namespace thalweg
