//! A set of roles.

use std::ops::BitAnd;

use crate::board::Role;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u32);

impl Roles {
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, role: Role, is_in: bool) {
        self.0 = self.0 & !(1 << role.index()) | u32::from(is_in) << role.index();
    }

    #[inline(always)]
    pub(crate) fn has(self, role: Role) -> bool {
        self.0 >> role.index() & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Role> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.map_while(|rest| Role::EVERY.get(rest.trailing_zeros() as usize).copied())
    }
}

impl BitAnd for Roles {
    type Output = Roles;

    #[inline(always)]
    fn bitand(self, other: Roles) -> Roles {
        Roles(self.0 & other.0)
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<T: IntoIterator<Item = Role>>(roles: T) -> Roles {
        Roles(roles.into_iter().fold(0, |set, role| set | 1 << role.index()))
    }
}
