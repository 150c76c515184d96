#pragma once

#include "session/session.h"

#include <QWidget>

class QCheckBox;
class QLabel;

namespace thalweg {

class ParameterForm;

/// The parameters of the selected node, or else of the selected obstacles, reaches, structure or
/// lake.
class Inspector : public QWidget {
public:
    explicit Inspector(Session& session);

private:
    const Node* node() const { return session_.selectedNode(); }
    void refresh();
    void apply(const std::string& name, const ParameterValue& value);
    void showNode(const Node& shown);
    Change settingOf(const std::string& name, const ParameterValue& value) const;

    Session& session_;
    QLabel* title_;
    QLabel* summary_;
    ParameterForm* form_;
    QCheckBox* bypass_;
};

} // namespace thalweg
