//! The editor on a game: the panel of its levels, and what that can ask for.

use super::action::Action;
use super::form::{Control, Form};
use super::opening::NEW_LEVEL;
use super::question::{Exit, Question};
use super::renaming::named;
use super::roster::Roster;
use super::typing::Field;
use super::{Editor, Mode, Side};
use crate::app::IN_BROWSER;
use crate::app::context::{Context, Screen};
use crate::app::gfx::Color;
use crate::app::ui::Panel;
use crate::content::game::{BIN, Game, GameLevel, Role};
use crate::platform::{Error, Result};

/// Something to do with the open level, or with the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Open(usize),
    /// Opens the level this many places on, going round.
    Step(i32),
    New,
    Duplicate,
    /// Gives it the name that was typed.
    Rename,
    /// Moves it this many places on.
    Move(i32),
    Delete,
    Undelete,
}

impl Editor {
    /// The editor on a game's first level, with the list open.
    pub fn game(game: &Game) -> Editor {
        Editor { side: Some(Side::Levels), ..Editor::even_if_broken(&game.levels[0].source) }
    }

    /// The page has a list of its own.
    pub(super) fn follow_game(&mut self, ctx: &Context) {
        let (game, is_shown) = (&ctx.game, self.side == Some(Side::Levels));
        if IN_BROWSER || game.role != Role::Making {
            return;
        }
        if self.roster.is_none() && game.levels.iter().any(|level| self.is_at(level)) {
            self.roster = Some(Roster::new(game));
        }
        if let Some(roster) = &mut self.roster {
            roster.follow(game);
            if is_shown {
                roster.work();
            }
        }
    }

    fn is_at(&self, level: &GameLevel) -> bool {
        self.origin.source.as_ref().is_some_and(|own| level.is(own))
    }

    /// The open level's place in the list, unless its file has gone.
    fn place_in_game(&self) -> Option<usize> {
        self.roster.as_ref()?.rows.iter().position(|row| self.is_at(&row.level))
    }

    fn level_name(&self) -> String {
        let row = self.roster.as_ref().zip(self.place_in_game()).map(|(all, at)| &all.rows[at]);
        row.map(|row| row.name.clone()).unwrap_or_default()
    }

    pub(super) fn levels_form(&self, roster: &Roster) -> Form {
        let buttons = [
            ("New", Action::Level(Request::New)),
            ("Duplicate", Action::Level(Request::Duplicate)),
            ("Rename", Action::Type(Field::Level)),
            ("↑", Action::Level(Request::Move(-1))),
            ("↓", Action::Level(Request::Move(1))),
            ("Delete", Action::Level(Request::Delete)),
        ];
        let undo = roster.deleted.last().map(|_| ("Undo delete", Action::Level(Request::Undelete)));
        let buttons =
            buttons.into_iter().chain(undo).map(|(text, does)| (text.into(), does, false));
        let mut controls = vec![match self.is_typing_in(Field::Level) {
            true => self.text_box(Field::Level, 2),
            false => Control::Buttons("", buttons.collect()),
        }];
        for (index, row) in roster.rows.iter().enumerate() {
            controls.extend(row.level.chapter.clone().map(Control::Note));
            let is_open = self.is_at(&row.level);
            let is_unsaved = is_open && self.draft.has_unsaved_edits();
            controls.push(Control::Entry {
                name: format!("{} {}", index + 1, row.name),
                value: if is_unsaved { ("unsaved", Color::Orange) } else { row.verdict },
                is_chosen: is_open,
                click: Action::Level(Request::Open(index)),
            });
        }
        Form { title: "Levels".into(), controls, pinned: 1, close: Action::Show(Side::Levels) }
    }

    /// Whether the level is in a game. If not, it says how to have one.
    pub(super) fn needs_game(&mut self) -> bool {
        if self.roster.is_none() {
            self.refuse(match IN_BROWSER {
                true => "The page keeps the list of levels, beside the game",
                false => "This is not a game's level. `snap8 new DIR` makes a game to edit",
            });
        }
        self.roster.is_some()
    }

    /// All but a move leave the open file, so its edits are asked about first.
    pub(super) fn ask_for(&mut self, request: Request) {
        if !self.needs_game() || self.place_in_game().map(Request::Open) == Some(request) {
            return;
        }
        if self.would_lose_work() && !matches!(request, Request::Move(_)) {
            self.mode = Mode::Asking(Question::Unsaved(Exit::Level(request)));
        } else {
            self.request = Some(request);
        }
    }

    /// Whether deleting a level is the last thing that was done.
    pub(super) fn has_just_deleted(&self) -> bool {
        self.deleted_at == Some(self.draft.revision())
            && self.roster.as_ref().is_some_and(|roster| !roster.deleted.is_empty())
    }

    /// Does what was asked for, if anything was.
    pub(super) fn carry_out(&mut self, ctx: &mut Context) {
        let Some(request) = self.request.take().filter(|_| !IN_BROWSER) else { return };
        ctx.reread_game();
        self.follow_game(ctx);
        if ctx.game_fault.is_some() && !matches!(request, Request::Open(_) | Request::Step(_)) {
            return self.refuse("Mend the game's file first");
        }
        let (place, count) = (self.place_in_game(), ctx.game.levels.len());
        let changed = self.change_game(request, &ctx.game);
        ctx.reread_game();
        let levels = &ctx.game.levels;
        let next = match (changed, request) {
            (Err(error), _) => return self.refuse(&error.to_string()),
            (Ok(Some(file)), _) => levels.iter().position(|level| level.file == file),
            (_, Request::Open(index)) => Some(index),
            (_, Request::Step(by)) => {
                Some(place.map_or(0, |at| (at as i32 + by).rem_euclid(count as i32) as usize))
            }
            (_, Request::Delete) => place.map(|at| at.min(levels.len() - 1)),
            _ => None,
        };
        if let Some(level) = next.and_then(|index| levels.get(index)) {
            self.turn_to(Editor::even_if_broken(&level.source), ctx);
        }
        self.follow_game(ctx);
        self.turn_to_open_level();
        if matches!(request, Request::Delete | Request::Undelete) {
            self.deleted_at = Some(self.draft.revision());
        }
        if request == Request::Delete {
            self.say(&format!("Moved the level to {BIN}/. Undo brings it back"));
        }
    }

    /// Changes the game's files, and gives the level to open next if that is a new file.
    fn change_game(&mut self, request: Request, game: &Game) -> Result<Option<String>> {
        let level = self.place_in_game().and_then(|index| game.levels.get(index));
        let Some(roster) = &mut self.roster else { return Ok(None) };
        let file = match (request, level) {
            (Request::Open(_) | Request::Step(_), _) => return Ok(None),
            (Request::New, _) => {
                game.add_level(format!("name: New Level\n{NEW_LEVEL}\n").as_bytes())?
            }
            (Request::Undelete, _) => match roster.deleted.pop() {
                Some(deleted) => game.restore_level(&deleted)?,
                None => return Ok(None),
            },
            (_, None) => return Err(Error::refused(self.store.path(), "it is not in the game")),
            (Request::Duplicate, Some(level)) => {
                let name = format!("{} copy", self.level_name());
                game.add_level_after(&level.file, &named(&level.source, &name)?.0)?
            }
            (Request::Rename, Some(level)) => self.rename(game, level)?,
            (Request::Move(by), Some(level)) => {
                return game.move_level(&level.file, by as isize).map(|()| None);
            }
            (Request::Delete, Some(level)) => {
                roster.deleted.push(game.delete_level(&level.file)?);
                return Ok(None);
            }
        };
        Ok(Some(file))
    }

    /// Becomes `next`, with what is in hand and what is open.
    fn turn_to(&mut self, next: Editor, ctx: &mut Context) {
        self.keep();
        self.close(ctx);
        // What was said of one level is not true of the next.
        ctx.toast = None;
        let old = std::mem::replace(self, next);
        (self.tool, self.brush) = (old.tool, old.brush);
        (self.roster, self.side, self.solver_view) = (old.roster, old.side, old.solver_view);
        (self.modifiers, self.mouse, self.shows_arc) = (old.modifiers, old.mouse, old.shows_arc);
        self.recovery_folder = old.recovery_folder;
        self.catch_up(ctx);
    }

    /// Turns the list to the page that has the open level.
    pub(super) fn turn_to_open_level(&mut self) {
        self.lay_out();
        let open = self.place_in_game().map(|index| Action::Level(Request::Open(index)));
        if let Some(roster) = self.roster.as_ref().filter(|_| self.side == Some(Side::Levels)) {
            let pages = self.levels_form(roster).pages(self.layout.panel);
            let has_it = |page: &Vec<Panel<Action>>| {
                page.iter().flat_map(|part| &part.widgets).any(|widget| widget.action == open)
            };
            self.page = pages.iter().position(has_it).unwrap_or_default();
        }
    }
}
