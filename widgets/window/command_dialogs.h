#pragma once

class QMainWindow;

namespace thalweg {

/// Lets the user find any command of a window's menus by typing some of its name, and runs it.
void searchCommands(QMainWindow& window);

void changeKeys(QMainWindow& window);

} // namespace thalweg
