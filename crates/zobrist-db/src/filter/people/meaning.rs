//! Which of a collection's spellings a name means.

use super::{
    Census,
    evidence::{Evidence, Exclusion},
};
use crate::{
    NamesMet, PlayerName, Spelling,
    filter::{Name, text::spells},
};

/// Each further spelling is weighed against the person so far. Past so many, it is only against the first ones.
const MOST_WEIGHED: usize = 32;

impl Census {
    /// The census must have every spelling that fits the name or sounds like it, and every one with the FIDE
    /// id of one that fits.
    pub fn meaning_of(&self, name: &Name) -> NamesMet {
        let mut all = Vec::from_iter(0..self.profiles.len());
        all.retain(|&number| name.may_concern(&self.player(number).name));
        self.sort(&mut all);
        let (fitting, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|&number| name.fits(&self.player(number).name));
        let (mut taken, mut left_out) =
            if name.is_full() { self.one_person(name, fitting) } else { (fitting, Vec::new()) };

        let parse = |&number: &usize| PlayerName::new(&self.player(number).name);
        let taken_names = Vec::from_iter(taken.iter().take(MOST_WEIGHED).map(parse));
        for other in others.into_iter().filter(|other| !taken.contains(other)) {
            // Beside a surname alone, only the given names show that two are worth a hint.
            let is_near = name.sounds_like(&self.player(other).name)
                && (taken.is_empty()
                    || taken_names.iter().any(|own| own.sounds_like(&parse(&other))));
            let is_parted =
                || name.is_full() && matches!(self.weigh(&taken, other), Evidence::Against(_));
            if is_near && !is_parted() {
                left_out.push((other, Exclusion::Spelling));
            }
        }
        self.sort(&mut taken);
        left_out.sort_by_key(|&(number, _)| !self.player(number).games);

        let spelling = |number| {
            let player = self.player(number);
            Spelling {
                name: player.name.clone(),
                games: (player.games > 0).then_some(player.games),
            }
        };
        NamesMet {
            asked: name.typed.clone(),
            is_exact: name.is_whole(),
            matched: taken.into_iter().map(spelling).collect(),
            left_out: left_out
                .into_iter()
                .map(|(number, reason)| (spelling(number), reason))
                .collect(),
            nearest: Vec::new(),
        }
    }

    /// Starts from the spelling that is most like the name, and takes in those with evidence for them before
    /// those without any.
    fn one_person(
        &self,
        name: &Name,
        mut fitting: Vec<usize>,
    ) -> (Vec<usize>, Vec<(usize, Exclusion)>) {
        let typed = PlayerName::new(&name.typed);
        let distance = |place: &usize| {
            let text = &self.player(fitting[*place]).name;
            let other = PlayerName::new(text);
            let is_like = [
                *text == name.typed,
                spells(text, &name.typed.to_lowercase()),
                typed.has_words_of(&other),
            ];
            (is_like.map(|is_so| !is_so), other.has_version(), !typed.is_completed_by(&other))
        };
        let Some(first) = (0..fitting.len()).min_by_key(distance) else {
            return Default::default();
        };
        let (mut person, mut left_out) = (vec![fitting.remove(first)], Vec::new());
        let has_version = |number| PlayerName::new(&self.player(number).name).has_version();
        let lacks_version = !has_version(person[0]);

        for takes_doubtful in [false, true] {
            fitting.retain(|&other| {
                match self.weigh(&person[..person.len().min(MOST_WEIGHED)], other) {
                    Evidence::SameId => person.push(other),
                    Evidence::Against(reason) => left_out.push((other, reason)),
                    _ if lacks_version && has_version(other) => {
                        left_out.push((other, Exclusion::Number))
                    }
                    Evidence::None if !takes_doubtful => return true,
                    _ => person.push(other),
                }
                false
            });
        }
        if let Some(id) = person.iter().find_map(|&member| self.profiles[member].fide_id()) {
            let has_id = |other: &usize| {
                self.profiles[*other].fide_id() == Some(id) && !person.contains(other)
            };
            let renamed = Vec::from_iter((0..self.profiles.len()).filter(has_id));
            left_out.retain(|(other, _)| !renamed.contains(other));
            person.extend(renamed);
        }
        (person, left_out)
    }
}
