"""From pictures to explanations. Nothing here asks or decides.

A scene is sorted into places (`glimpse`), what changes at each place is kept (`noting`, `trail`), and the moves that
would account for those changes are priced from one table (`costs`): each change by itself (`ways`), and then in runs
with the press (`explain`). A new slip is a new line in that table, and the way or the run that pays it.
"""
