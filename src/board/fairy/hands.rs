//! What both sides hold.

use super::roles::Roles;
use crate::board::keys::key_of;
use crate::board::{Color, Role};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Hands {
    key: u64,
    held: [Roles; 2],
    counts: [[u8; Role::COUNT]; 2],
}

impl Hands {
    #[inline(always)]
    pub(crate) fn count(&self, color: Color, role: Role) -> usize {
        self.counts[color as usize][role.index()].into()
    }

    /// The kinds of which `color` holds any.
    #[inline(always)]
    pub(crate) fn held(&self, color: Color) -> Roles {
        self.held[color as usize]
    }

    #[inline(always)]
    pub(crate) fn total(&self, color: Color) -> usize {
        self.held(color).iter().map(|role| self.count(color, role)).sum()
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    /// `change` is 1 or -1.
    #[inline(always)]
    pub(super) fn add(&mut self, color: Color, role: Role, change: i8) {
        let count = &mut self.counts[color as usize][role.index()];
        *count = count.wrapping_add_signed(change);
        self.held[color as usize].set(role, *count > 0);
        self.key = self.key_after(color, role, change);
    }

    /// What [`Hands::add`] makes of the key.
    #[inline(always)]
    pub(super) fn key_after(&self, color: Color, role: Role, change: i8) -> u64 {
        let key = key_of(u64::from(role.of(color).bits()) << 8 | 0xff);
        self.key.wrapping_add(key.wrapping_mul(i64::from(change) as u64))
    }
}
