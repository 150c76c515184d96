#pragma once

#include "viewport/viewport.h"

#include <QMainWindow>

namespace thalweg {

class Exchange;
class Outliner;

/// The viewport, with the panels docked round it.
class Workspace : public QMainWindow {
public:
    Workspace(Session& session, Exchange& exchange);

    Viewport& viewport() const { return *viewport_; }
    /// Shows its panel, if that is closed or covered.
    Outliner& raiseOutliner() const;
    QToolBar* addBar(const QString& name, Qt::ToolBarArea area);
    /// Once every bar has been added.
    void restoreLayout();
    void saveLayout() const;
    void resetLayout();

private:
    QDockWidget* addDock(const QString& name, QWidget* panel, Qt::DockWidgetArea area);
    void addPanels(Session& session);

    Viewport* viewport_;
    Outliner* outliner_;
    QByteArray firstLayout_;
};

} // namespace thalweg
