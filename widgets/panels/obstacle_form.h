#pragma once

// The selected obstacles, as parameters for the inspector.

#include "session/session.h"

namespace thalweg {

class ParameterForm;

void showObstacles(const Session& session, ParameterForm& form);
Change settingOfObstacles(const Session& session, const std::string& name,
                          const ParameterValue& value);
QString titleOfObstacles(const Session& session);
QString titleOf(const Obstacle& obstacle);

} // namespace thalweg
