"""Making a new generation of an index beside the current one, and putting it in that one's place in one step."""

import io
import json
import re
import zipfile

from naturalli.errors import StoreError
from naturalli.index.manifest import FORMAT
from naturalli.index.solr import layout
from naturalli.index.solr.client import Client

CONFIGSET = f"naturalli-{FORMAT}"


class Server:
    """A single Solr server. A generation is a core, and publishing swaps its name with the index's."""

    def __init__(self, client: Client) -> None:
        self.client = client

    def staging_name(self, generation: str) -> str:
        return f"{self.client.name}__{generation}"

    def reading_name(self, generation: str) -> str:
        """Where readers find a generation once it is published."""
        return self.client.name

    def create(self, generation: str) -> None:
        """An empty generation with the schema."""
        name = self.staging_name(generation)
        self._create(name)
        fields = {field["name"] for field in self.client.admin(f"{name}/schema/fields")["fields"]}
        if layout.DATA not in fields:
            commands = {"add-field-type": layout.TYPES, "add-field": layout.FIELDS}
            self.client.admin(f"{name}/schema", json.dumps(commands).encode())

    def publish(self, generation: str) -> None:
        action = "SWAP" if self.client.name in self._names() else "RENAME"
        self.client.admin("admin/cores", action=action, core=self.staging_name(generation), other=self.client.name)

    def sweep(self, needed: list[str]) -> None:
        """Delete this index's other generations, such as those of interrupted uploads."""
        for name in self._names():
            if name not in needed and self._is_generation(name):
                self._delete(name)

    def names_a_generation(self) -> bool:
        """Whether the index's name is known, without reading from it, to stand for a generation."""
        return False

    def _is_generation(self, name: str) -> bool:
        return bool(re.fullmatch(re.escape(self.client.name) + "__[0-9a-f]{8}", name))

    def _create(self, name: str) -> None:
        try:
            self.client.admin("admin/cores", action="CREATE", name=name, configSet="_default")
        except StoreError as error:
            if "configsets" not in error.cause:
                raise
            mend = "Start it with --cloud, or copy server/solr/configsets into its home folder."
            raise StoreError("Solr has no _default configset to make a core from", mend, file=self.client.url) from None

    def _names(self) -> list[str]:
        return list(self.client.admin("admin/cores", action="STATUS", indexInfo="false")["status"])

    def _delete(self, name: str) -> None:
        self.client.admin("admin/cores", action="UNLOAD", core=name, deleteInstanceDir="true")


class Cloud(Server):
    """SolrCloud. A generation is a collection, and the index's name is an alias. Readers stay with their collection."""

    def reading_name(self, generation: str) -> str:
        return self.staging_name(generation)

    def publish(self, generation: str) -> None:
        target = self.staging_name(generation)
        self.client.admin("admin/collections", action="CREATEALIAS", name=self.client.name, collections=target)

    def names_a_generation(self) -> bool:
        aliases = self.client.admin("admin/collections", action="LISTALIASES")["aliases"]
        return self._is_generation(aliases.get(self.client.name, ""))

    def _create(self, name: str) -> None:
        if CONFIGSET not in self.client.admin("admin/configs", action="LIST")["configSets"]:
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as archive:
                for file, text in layout.CONFIGSET.items():
                    archive.writestr(file, text)
            self.client.admin("admin/configs", packed.getvalue(), "octet-stream", action="UPLOAD", name=CONFIGSET)
        sizes = {"numShards": self.client.options["shards"], "replicationFactor": self.client.options["replicas"]}
        options = {"collection.configName": CONFIGSET, "waitForFinalState": "true", **sizes}
        self.client.admin("admin/collections", None, "json", action="CREATE", name=name, **options)

    def _names(self) -> list[str]:
        return self.client.admin("admin/collections", action="LIST")["collections"]

    def _delete(self, name: str) -> None:
        self.client.admin("admin/collections", action="DELETE", name=name)


def connect(client: Client) -> Server:
    return (Cloud if client.admin("admin/info/system").get("mode") == "solrcloud" else Server)(client)
