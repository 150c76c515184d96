#include "window/start_page.h"

#include "samples/samples.h"
#include "support/controls.h"
#include "support/qt_text.h"
#include "support/theme.h"
#include "window/exchange.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>
#include <QTreeWidget>

namespace thalweg {
namespace {

constexpr int pageWidth = 1140;
constexpr QSize samplePicture(144, 81);
constexpr int samplesInRow = 4;

QToolButton* card(const QString& text, const QIcon& icon, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setProperty("role", "card");
    button->setText(text);
    button->setIcon(icon);
    button->setCursor(Qt::PointingHandCursor);
    QObject::connect(button, &QToolButton::clicked, act);
    return button;
}

QLayout* beginnings(ProjectFiles& project, Exchange& exchange) {
    auto* column = new QVBoxLayout;
    for (QToolButton* button :
         {card("  From map data…\n  Shapefiles, GeoPackages, OpenStreetMap and DEMs",
               iconNamed("import"), [&exchange] { exchange.chooseAndImport(); }),
          card("  From a heightmap…\n  Put rivers on your own terrain", iconNamed("heightmap"),
               [&exchange] { exchange.chooseHeightmap(); }),
          card("  From nothing\n  Draw rivers on an empty plain", iconNamed("draw"),
               [&project] { project.startEmpty(); }),
          card("  Open a project…", iconNamed("open"), [&project] { project.chooseAndOpen(); })}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({34, 34});
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        column->addWidget(button);
    }
    return column;
}

QLayout* samples(ProjectFiles& project) {
    auto* grid = new QGridLayout;
    for (const std::string& name : sampleNames()) {
        QToolButton* button = card(titleOf(name), QIcon(":/samples/" + toQt(name) + ".jpg"),
                                   [&project, name] { project.openSample(name); });
        button->setObjectName(toQt(name));
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize(samplePicture);
        grid->addWidget(button, grid->count() / samplesInRow, grid->count() % samplesInRow);
    }
    return grid;
}

QWidget* recentList(ProjectFiles& project) {
    auto* list = new QTreeWidget;
    list->setObjectName("recent");
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setTextElideMode(Qt::ElideMiddle);
    list->header()->resizeSection(0, pageWidth / 3);
    list->setFixedHeight(210);
    const auto refresh = [list] {
        list->clear();
        for (const QString& file : ProjectFiles::recent()) {
            auto* item = new QTreeWidgetItem(list, {projectName(pathOf(file)), file});
            item->setForeground(1, colours::dimText);
        }
        if (list->topLevelItemCount() == 0) {
            (new QTreeWidgetItem(list, {"Projects that you save appear here."}))->setDisabled(true);
        }
    };
    refresh();
    QObject::connect(&project, &ProjectFiles::recentChanged, list, refresh, Qt::QueuedConnection);
    const auto open = [&project, list](const QTreeWidgetItem* item) {
        if (!item->isDisabled() && list->isVisible()) {
            project.open(pathOf(item->text(1)));
        }
    };
    QObject::connect(list, &QTreeWidget::itemClicked, &project, open);
    QObject::connect(list, &QTreeWidget::itemActivated, &project, open);
    return list;
}

} // namespace

QWidget* makeStartPage(ProjectFiles& project, Exchange& exchange) {
    auto* logo = new QLabel;
    logo->setPixmap(iconNamed("thalweg").pixmap(56));
    auto* title = new QHBoxLayout;
    title->addWidget(logo);
    title->addWidget(plainLabel("Thalweg", "title"), 1);

    auto* content = new QWidget;
    content->setFixedWidth(pageWidth);
    auto* grid = new QGridLayout(content);
    grid->setSpacing(12);
    grid->addLayout(title, 0, 0, 1, 2);
    grid->addWidget(plainLabel("Rivers that fork, join and conserve water. Press F1 for the "
                               "manual, which begins with three short guides.",
                               "dim"),
                    1, 0, 1, 2);
    grid->addWidget(plainLabel("Start", "heading"), 2, 0);
    grid->addLayout(beginnings(project, exchange), 3, 0);
    grid->addWidget(plainLabel("Samples", "heading"), 2, 1);
    grid->addLayout(samples(project), 3, 1);
    grid->addWidget(plainLabel("Recent", "heading"), 4, 0);
    grid->addWidget(recentList(project), 5, 0, 1, 2);

    auto* page = new QWidget;
    (new QGridLayout(page))->addWidget(content, 0, 0, Qt::AlignCenter);
    return scrolling(page);
}

} // namespace thalweg
