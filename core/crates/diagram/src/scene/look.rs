//! The icon, colour and line of each kind of node and edge.

use tosca_analysis::dialect::{Category, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Violet,
    Blue,
    Orange,
    Teal,
    Pink,
    Olive,
    Slate,
}

impl Hue {
    pub fn of(category: Category) -> Self {
        use Category::*;
        match category {
            Application | Function => Self::Violet,
            Server | Software | Container => Self::Blue,
            Database | Storage => Self::Orange,
            Compute | Location => Self::Teal,
            Network | Balancer => Self::Pink,
            Port => Self::Olive,
            Security | Person | Other => Self::Slate,
        }
    }

    /// In exported pictures: the colour of lines, and the pale one behind them.
    pub fn ink_and_wash(self) -> (&'static str, &'static str) {
        match self {
            Self::Violet => ("#7c3aed", "#efe7fd"),
            Self::Blue => ("#2f5bea", "#e6ebfc"),
            Self::Orange => ("#c2570c", "#f8ebe2"),
            Self::Teal => ("#0f766e", "#e2efee"),
            Self::Pink => ("#c2256b", "#f8e5ed"),
            Self::Olive => ("#66730f", "#eef0e0"),
            Self::Slate => ("#566074", "#ebecee"),
        }
    }
}

/// Strokes on a 24 by 24 grid, as an SVG path.
pub fn icon(category: Category) -> &'static str {
    match category {
        Category::Application => {
            "M5 5h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM3 9.5h18M6 7.3h.01M8.5 7.3h.01"
        }
        Category::Server => "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
        Category::Software => "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5l8-4.5M12 12v9",
        Category::Container => "M3 7h18v11H3zM7.5 10v5M12 10v5M16.5 10v5",
        Category::Function => "M7 4h2.5L17 20h1.5M12.3 10L6 20",
        Category::Database => "M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0",
        Category::Storage => "M3 14l3-8h12l3 8v4H3zM3 14h18M17 16h.01",
        Category::Compute => "M4 4.5h16v6H4zM4 13.5h16v6H4zM7.5 7.5h.01M7.5 16.5h.01",
        Category::Network => "M10 3h4v4h-4zM3 17h4v4H3zM17 17h4v4h-4zM12 7v5M5 17v-5h14v5",
        Category::Port => "M4 6h16v9h-3v3H7v-3H4zM8.5 9v2M12 9v2M15.5 9v2",
        Category::Balancer => "M12 3v18M12 9L5 15v6M12 9l7 6v6M3 19l2 2l2-2M10 19l2 2l2-2M17 19l2 2l2-2",
        Category::Location => {
            "M12 21c-4.5-4.5-7-8-7-11a7 7 0 0 1 14 0c0 3-2.5 6.5-7 11zM12 7.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5z"
        }
        Category::Security => "M12 3l7.5 3v6c0 4-3 7.5-7.5 9c-4.5-1.5-7.5-5-7.5-9V6zM9 12l2 2l4-4",
        Category::Person => "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8zM5 20c0-7 14-7 14 0",
        Category::Other => "M8 4h8l5 8l-5 8H8l-5-8zM12 12h.01",
    }
}

/// How an edge is drawn. Colour is never the only difference between two that can be in one drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    Hosts,
    Connects,
    Attaches,
    Depends,
    Locates,
    Other,
    Success,
    Failure,
}

impl Line {
    pub fn of(role: Role) -> Self {
        match role {
            Role::Hosts => Self::Hosts,
            Role::Connects => Self::Connects,
            Role::Attaches => Self::Attaches,
            Role::Depends => Self::Depends,
            Role::Locates => Self::Locates,
            Role::Other => Self::Other,
        }
    }

    /// As SVG's `stroke-dasharray`.
    pub fn dashes(self) -> &'static str {
        match self {
            Self::Hosts | Self::Other | Self::Success => "none",
            Self::Connects => "9 3 2 3",
            Self::Attaches => "2 3",
            Self::Depends | Self::Failure => "6 5",
            Self::Locates => "12 4",
        }
    }

    pub fn width(self) -> f64 {
        match self {
            Self::Hosts => 2.2,
            Self::Other => 1.1,
            _ => 1.6,
        }
    }

    /// In exported pictures.
    pub fn ink(self) -> &'static str {
        match self {
            Self::Connects => "#9f76ec",
            Self::Attaches => "#c47f45",
            Self::Locates => "#4f9c96",
            Self::Failure => "#c2570c",
            Self::Hosts | Self::Depends | Self::Other | Self::Success => "#8290a6",
        }
    }
}
