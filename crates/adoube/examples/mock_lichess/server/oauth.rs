//! OAuth with PKCE, for a person who answers at once.

use std::sync::Mutex;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::digest::{SHA256, digest};
use serde_json::json;

use super::super::site::{Reply, Request, Site};

/// Each code that was given out, by its number, until it is presented.
#[derive(Default)]
pub struct Grants(Mutex<Vec<Option<Grant>>>);

struct Grant {
    client: String,
    back: String,
    challenge: String,
    scopes: String,
}

impl Grants {
    /// Where to send the browser, unless the request is malformed.
    pub fn authorise(&self, site: &mut Site, request: &Request) -> Option<String> {
        (request.field("response_type")? == "code").then_some(())?;
        (request.field("code_challenge_method")? == "S256").then_some(())?;
        let grant = Grant {
            client: request.field("client_id")?,
            back: request.field("redirect_uri")?,
            challenge: request.field("code_challenge")?,
            scopes: request.field("scope").unwrap_or_default(),
        };
        let joint = if grant.back.contains('?') { '&' } else { '?' };
        let back = format!("{}{joint}", grant.back);
        let mut query = form_urlencoded::Serializer::new(String::new());
        if std::mem::take(&mut site.denies_sign_in) {
            query.append_pair("error", "access_denied");
            query.append_pair("error_description", "user cancelled authorization");
        } else {
            let mut grants = self.0.lock().ok()?;
            query.append_pair("code", &format!("liu_{}", grants.len()));
            grants.push(Some(grant));
        }
        query.extend_pairs(request.field("state").map(|state| ("state", state)));
        Some(back + &query.finish())
    }

    pub fn redeem(&self, site: &mut Site, request: &Request) -> Reply {
        let Some((number, scopes)) = self.check(request) else {
            return Reply::error(400, "invalid_grant");
        };
        let token = format!("lio_MockGrantedToken{number}");
        site.tokens.push((token.clone(), scopes));
        let reply = json!({"token_type": "Bearer", "access_token": token, "expires_in": 31536000});
        Reply::Whole(200, reply)
    }

    fn check(&self, request: &Request) -> Option<(usize, String)> {
        let number: usize = request.field("code")?.strip_prefix("liu_")?.parse().ok()?;
        let grant = self.0.lock().ok()?.get_mut(number)?.take()?;
        let verifier = request.field("code_verifier")?;
        let is_good = request.field("grant_type")? == "authorization_code"
            && request.field("client_id")? == grant.client
            && request.field("redirect_uri")? == grant.back
            && (43..=128).contains(&verifier.len())
            && URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes())) == grant.challenge;
        is_good.then_some((number, grant.scopes))
    }
}
