#pragma once

// The selected weir, step or dam, as parameters for the inspector.

#include "panels/parameter_form.h"
#include "session/session.h"

namespace thalweg {

/// It is null if none is selected.
const Structure* selectedStructure(const Session& session);

void showStructure(const Session& session, ParameterForm& form);

Change settingOfStructure(const Session& session, const std::string& name,
                          const ParameterValue& value);

} // namespace thalweg
