//! Sorting all the spellings of a collection into people.

use foldhash::HashMap;

use super::{Census, census::Profile, evidence::Evidence};
use crate::{Player, PlayerName, Spellings, filter::names::folding::skeleton};

/// A spelling is compared with so many people of its surname and initial, and so many spellings of each.
const MOST_COMPARED: usize = 256;

#[derive(Default)]
struct Person {
    spellings: Vec<usize>,
    /// Those of its spellings, and of its aliases.
    names: Vec<PlayerName>,
}

impl Person {
    /// `Alpha,V` may be Victor's or Vera's, but must not join the two.
    fn may_have(&self, name: &PlayerName) -> bool {
        let mut names = self.names.iter().take(MOST_COMPARED);
        names.clone().any(|own| own.agrees_with(name))
            && names.all(|own| own.agrees_with(name) || !own.shares_surname_with(name))
    }
}

impl Census {
    /// Every spelling with its person, the one with the most games first. A short spelling that fits several
    /// people stays alone, unless its ratings fit only one. Each list in `known` is one person's.
    pub fn into_players(mut self, aliases: &[&Spellings], known: &[Vec<String>]) -> Vec<Player> {
        for mut person in self.people(aliases, known) {
            self.sort(&mut person);
            let spellings = Vec::from_iter(
                person
                    .iter()
                    .map(|&number| (&*self.player(number).name, self.player(number).games)),
            );
            let main = spellings[main_spelling(&spellings)].0.to_owned();
            for &number in &person {
                self.profiles[number].player.person.clone_from(&main);
            }
        }
        let mut players = Vec::from_iter(self.profiles.into_iter().map(Profile::into_player));
        players.sort_unstable_by(|a, b| (b.games, &a.name).cmp(&(a.games, &b.name)));
        players
    }

    fn people(&self, aliases: &[&Spellings], known: &[Vec<String>]) -> Vec<Vec<usize>> {
        let names = Vec::from_iter(
            self.profiles.iter().map(|profile| PlayerName::new(&profile.player.name)),
        );
        let mut order = Vec::from_iter(0..names.len());
        self.sort(&mut order);
        // The fullest spellings found the people.
        order.sort_by_cached_key(|&number| !names[number].length());

        let lists = aliases.iter().flat_map(|list| &list.people);
        let listed: HashMap<_, _> =
            lists.flat_map(|list| list.lines().map(move |name| (skeleton(name), list))).collect();
        let known: HashMap<_, _> =
            known.iter().flat_map(|list| list.iter().map(|name| (name, &list[0]))).collect();
        let (mut people, mut by_id, mut by_list) =
            (Vec::<Person>::new(), HashMap::default(), HashMap::default());
        let mut by_family = HashMap::<_, Vec<usize>>::default();
        for number in order {
            let (name, profile) = (&names[number], &self.profiles[number]);
            let known = known.get(&profile.player.name).copied();
            let alias = (!listed.is_empty())
                .then(|| listed.get(&skeleton(&profile.player.name)).copied())
                .flatten();
            let is_parted = |place: &usize| {
                matches!(self.weigh(&people[*place].spellings, number), Evidence::Against(_))
            };
            let namesakes = name.families().filter_map(|family| by_family.get(&family));
            let found = (known.and_then(|list| by_list.get(list).copied()))
                .or_else(|| by_id.get(&profile.fide_id()?).copied())
                .or_else(|| by_list.get(alias?).copied().filter(|place| !is_parted(place)))
                .or_else(|| {
                    self.only_fit(
                        &people,
                        namesakes
                            .flat_map(|places| places.iter().take(MOST_COMPARED))
                            .copied()
                            .collect(),
                        number,
                        name,
                    )
                });
            let place = found.unwrap_or(people.len());
            people.resize_with(people.len().max(place + 1), Person::default);

            people[place].spellings.push(number);
            by_id.extend(profile.fide_id().map(|id| (id, place)));
            for list in known.into_iter().chain(alias) {
                by_list.entry(list).or_insert(place);
            }
            for name in alias
                .into_iter()
                .flat_map(|list| list.lines())
                .map(PlayerName::new)
                .chain([name.clone()])
            {
                for family in name.families() {
                    by_family.entry(family).or_default().push(place);
                }
                people[place].names.push(name);
            }
        }
        people.into_iter().map(|person| person.spellings).collect()
    }

    fn only_fit(
        &self,
        people: &[Person],
        mut places: Vec<usize>,
        number: usize,
        name: &PlayerName,
    ) -> Option<usize> {
        places.sort_unstable();
        places.dedup();
        places.retain(|&place| people[place].may_have(name));
        let weigh = |&place: &usize| {
            let spellings = &people[place].spellings;
            (self.weigh(&spellings[..spellings.len().min(MOST_COMPARED)], number), place)
        };
        let weighed = Vec::from_iter(places.iter().map(weigh));
        let with = |wanted| {
            Vec::from_iter(
                weighed
                    .iter()
                    .filter(|&&(evidence, _)| evidence == wanted)
                    .map(|&(_, place)| place),
            )
        };
        match (&with(Evidence::CloseRatings)[..], &with(Evidence::None)[..]) {
            (&[only], _) | ([], &[only]) => Some(only),
            _ => None,
        }
    }
}

/// The place of the spelling to call a person by: the longest of those that are not rare. Each comes with its
/// games, the commonest first.
pub(crate) fn main_spelling(spellings: &[(&str, u64)]) -> usize {
    let common = (0..spellings.len()).filter(|&place| 10 * spellings[place].1 >= spellings[0].1);
    common.min_by_key(|&place| !spellings[place].0.len()).unwrap_or(0)
}
